package dev.nativeports.toolchain;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The JDK that this runs on, and its JNI headers. */
public final class Jdk {
    private static final String HOME = System.getProperty("java.home");
    private static final Path JNI_H = Path.of(HOME, "include", "jni.h");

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

    /** The program that starts another JVM. */
    public static Path java() {
        return Path.of(HOME, "bin", "java");
    }

    /** The folders with the headers. They serve JavaCPP's code for every target, since that defines what differs. */
    public static List<Path> jniFolders() throws IOException {
        if (!Files.isRegularFile(JNI_H)) {
            throw incomplete("it has no include/jni.h");
        }
        return Trees.files(JNI_H.resolveSibling("").toRealPath()).stream()
                .filter(file -> file.endsWith("jni.h") || file.endsWith("jni_md.h"))
                .map(file -> file.resolveSibling(""))
                .toList();
    }

    /** Writes headers that serve plain C for every target. {@code purpose} completes "needed to …". */
    public static void writeJniHeaders(Path folder, String purpose) throws IOException {
        if (!Files.isRegularFile(JNI_H)) {
            throw new PortException(ErrorKind.TOOL_MISSING, "a JDK is needed to " + purpose)
                    .evidence("there is no " + JNI_H)
                    .hint("set JAVA_HOME to a JDK");
        }
        Files.copy(JNI_H, folder.resolve("jni.h"));
        Files.writeString(folder.resolve("jni_md.h"), JNI_MD);
    }

    /** The failure for a Java that lacks something that bindings need. */
    public static PortException incomplete(String reason) {
        return new PortException(ErrorKind.TOOL_MISSING, "a JDK is needed to make bindings")
                .evidence("Maven runs on " + HOME + ", and " + reason)
                .hint("install a full JDK and point JAVA_HOME at it");
    }
}
