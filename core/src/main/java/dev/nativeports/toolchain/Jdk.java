package dev.nativeports.toolchain;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Host;
import dev.nativeports.api.PortException;
import dev.nativeports.process.Command;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The JNI headers of the project's JDK. */
public final class Jdk {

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

    private Jdk() {}

    private static Path jniHeader(Machine machine) {
        return machine.projectJdk().home().resolve("include/jni.h");
    }

    /** The program that starts another JVM like the engine's own. */
    public static Path java() {
        return Machine.engineJdk().home().resolve("bin/java");
    }

    /** Starts such a JVM for the engine's own work. The user's options are meant for others, and may name an agent. */
    public static Command helperJvm() {
        return Command.of(java().toString())
                .env(Map.of("JAVA_TOOL_OPTIONS", "", "JDK_JAVA_OPTIONS", "", "_JAVA_OPTIONS", ""));
    }

    /** The folders with the headers. They serve JavaCPP's code for every target, since that defines what differs. */
    public static List<Path> jniFolders(Machine machine) throws IOException {
        Path header = jniHeader(machine);
        if (!Files.isRegularFile(header)) {
            throw incomplete(machine.projectJdk(), "it has no include/jni.h");
        }
        return Trees.files(header.resolveSibling("").toRealPath()).stream()
                .filter(file -> file.endsWith("jni.h") || file.endsWith("jni_md.h"))
                .map(file -> file.resolveSibling(""))
                .toList();
    }

    /** Writes headers that serve plain C for every target. {@code purpose} completes "needed to …". */
    public static void writeJniHeaders(Machine machine, Path folder, String purpose) throws IOException {
        Path header = jniHeader(machine);
        if (!Files.isRegularFile(header)) {
            throw new PortException(ErrorKind.TOOL_MISSING, "a JDK is needed to " + purpose)
                    .evidence("there is no " + header)
                    .hint("set JAVA_HOME to a JDK");
        }
        Files.write(folder.resolve("jni.h"), Files.readAllBytes(header));
        Files.writeString(folder.resolve("jni_md.h"), JNI_MD);
    }

    /** The failure for a Java that lacks something that bindings need. */
    public static PortException incomplete(Host.Jdk jdk, String reason) {
        return new PortException(ErrorKind.TOOL_MISSING, "a JDK is needed to make bindings")
                .evidence(
                        jdk.equals(Machine.engineJdk()) ? Hint.Term.TOOL : "the project",
                        " runs on " + jdk.home() + ", and " + reason)
                .hint("install a full JDK and point JAVA_HOME at it");
    }
}
