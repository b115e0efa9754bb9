package dev.nativeports.ship;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.Toolchain;
import dev.nativeports.toolchain.Toolchains;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compiles the native half of {@code nativeports.runtime.Linker}, once for each platform. */
public final class LinkerLibrary {
    private static final Bucket BUCKET = new Bucket("linker", 1);

    /** In place of the JDK's, which describes the host and not the target. */
    private static final String JNI_MD = """
            #include <stdint.h>
            #ifdef _WIN32
            #define JNIEXPORT __declspec(dllexport)
            #define JNICALL __stdcall
            #else
            #define JNIEXPORT __attribute__((visibility("default")))
            #define JNICALL
            #endif
            #define JNIIMPORT
            typedef int32_t jint;
            typedef int64_t jlong;
            typedef signed char jbyte;
            """;

    private final Commands commands;
    private final Toolchains toolchains;
    private final Store store;

    public LinkerLibrary(Commands commands, Toolchains toolchains, Store store) {
        this.commands = commands;
        this.toolchains = toolchains;
        this.store = store;
    }

    Path obtain(Triplet target) {
        byte[] source = CodeLocation.resource(LinkerLibrary.class, "linker.c");
        String name = target.isWindows()
                ? "nativeports_linker.dll"
                : "libnativeports_linker" + (target.isMac() ? ".dylib" : ".so");
        // Any compiler's result will do, so a machine with none can take it from a binary cache.
        CacheKey key = CacheKey.of("linker")
                .with("platform", target.javacppPlatform())
                .with("source", Hashes.sha256(source))
                .shared(true);
        return store.obtain(BUCKET, key, stage -> compile(target, source, stage, name))
                .resolve(name);
    }

    private void compile(Triplet target, byte[] source, Path stage, String name) throws IOException {
        Toolchain toolchain = toolchains.require(target, "compile the library loader");
        Path work = Files.createDirectory(stage.resolve("work"));
        Files.write(work.resolve("linker.c"), source);
        Files.writeString(work.resolve("jni_md.h"), JNI_MD);
        Files.copy(jniHeader(), work.resolve("jni.h"));
        List<String> command = new ArrayList<>(toolchain.cc());
        command.addAll(arguments(toolchain.flavor(), target, name));
        // The GNU linker turns LD_RUN_PATH into an rpath.
        commands.check(Command.of(command).in(work).env("LD_RUN_PATH", ""), "compile the library loader");
        Files.move(work.resolve(name), stage.resolve(name));
        Trees.delete(work);
    }

    static List<String> arguments(Toolchain.Flavor flavor, Triplet target, String name) {
        if (flavor == Toolchain.Flavor.MSVC) {
            return List.of("/nologo", "/O1", "/MT", "/LD", "/I.", "linker.c", "/Fe" + name);
        }
        List<String> arguments = new ArrayList<>(List.of("-O1", "-I.", "linker.c", "-o", name));
        if (target.isMac()) {
            arguments.add("-dynamiclib");
        } else if (target.isWindows()) {
            arguments.addAll(List.of("-shared", "-static", "-s", "-Wl,--kill-at,--no-insert-timestamp"));
        } else {
            // Every JVM has dlopen already. Linked to nothing, the file asks for no particular C library.
            arguments.addAll(
                    List.of("-shared", "-fPIC", "-s", "-nostdlib", "-fno-stack-protector", "-Wl,-soname," + name));
        }
        return arguments;
    }

    private static Path jniHeader() {
        Path header = Path.of(System.getProperty("java.home"), "include", "jni.h");
        if (!Files.isRegularFile(header)) {
            throw new PortException(ErrorKind.TOOL_MISSING, "a JDK is needed to compile the library loader")
                    .evidence("there is no " + header)
                    .hint("set JAVA_HOME to a JDK");
        }
        return header;
    }
}
