package dev.nativeports.bind.compile;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.toolchain.Jdk;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import nativeports.runtime.v2.PortLoader;
import org.bytedeco.javacpp.annotation.Platform;

/** Compiles generated Java for Java 8 and later, in this JVM. */
public final class JavaSources {
    private static final List<String> OPTIONS = List.of(
            "-source", "8", "-target", "8", "-g:source", "-proc:none", "-implicit:none", "-nowarn", "-Xlint:none");

    private JavaSources() {}

    public static void compile(List<Path> files, List<Path> classPath, Path classes) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw Jdk.incomplete("it has no Java compiler");
        }
        List<Path> all = new ArrayList<>(classPath);
        all.add(CodeLocation.of(PortLoader.class).path());
        all.add(CodeLocation.of(Platform.class).path());
        StringWriter messages = new StringWriter();
        try (StandardJavaFileManager manager =
                compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8)) {
            manager.setLocationFromPaths(StandardLocation.CLASS_PATH, all);
            manager.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
            manager.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(Files.createDirectories(classes)));
            if (!compiler.getTask(messages, manager, null, OPTIONS, null, manager.getJavaFileObjectsFromPaths(files))
                    .call()) {
                throw new PortException(
                                ErrorKind.BINDINGS_FAILED,
                                "could not compile " + files.get(0).getFileName())
                        .evidence(messages.toString().lines().limit(20).toList())
                        .hint("leave the declaration out with bindings.skip in the portfile");
            }
        }
    }
}
