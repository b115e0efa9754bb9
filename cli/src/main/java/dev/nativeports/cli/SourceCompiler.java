package dev.nativeports.cli;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Host;
import dev.nativeports.api.PortException;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles a Java file with the others that it uses, as {@code java Main.java} does from JDK 22. */
record SourceCompiler(Path source, List<Path> classPath) {
    private static final List<String> OPTIONS = List.of("-proc:none", "-g", "-Xprefer:newer");

    /** Returns the name of the class to start. */
    String compileInto(Path classes) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw new PortException(ErrorKind.TOOL_MISSING, "a JDK is needed to compile " + source.getFileName())
                    .evidence(Host.Jdk.running().home() + " has no Java compiler")
                    .hint("install a full JDK and point JAVA_HOME at it");
        }
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            List<JavaFileObject> unit = List.of(
                    new AnyName(files.getJavaFileObjects(source).iterator().next()));
            // Faults are reported by the compilation that follows.
            CompilationUnitTree tree = ((JavacTask) javac.getTask(null, files, fault -> {}, OPTIONS, null, unit))
                    .parse()
                    .iterator()
                    .next();
            String packageName = Objects.toString(tree.getPackageName(), "");
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, root(packageName));
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
            StringWriter messages = new StringWriter();
            if (!javac.getTask(messages, files, null, OPTIONS, null, unit).call()) {
                PortException failure = new PortException(
                                ErrorKind.TOOL_FAILED, "could not compile " + source.getFileName())
                        .evidence(messages.toString().lines().toList());
                throw messages.toString().contains("package nativeports.")
                        ? failure.hint(
                                "name each port that it imports with ",
                                Hint.option("ports", "NAME"),
                                "; ",
                                Hint.goal("usage"),
                                " shows a port's classes")
                        : failure;
            }
            return (packageName.isEmpty() ? "" : packageName + ".") + mainClass(tree);
        }
    }

    /** None if the file's folder is not named after its package. */
    private List<Path> root(String packageName) {
        Path root = source.resolveSibling("");
        if (packageName.isEmpty()) {
            return List.of(root);
        }
        Path folders = Path.of("", packageName.split("[.]", -1));
        return root.endsWith(folders)
                ? List.of(root.resolve("../".repeat(folders.getNameCount())).normalize())
                : List.of();
    }

    /** The first class with a method {@code main}. A file that declares no class has one of its own name. */
    private String mainClass(CompilationUnitTree tree) {
        return tree.getTypeDecls().stream()
                .flatMap(declaration -> declaration instanceof ClassTree type ? Stream.of(type) : Stream.empty())
                .filter(type -> type.getMembers().stream()
                        .anyMatch(member -> member instanceof MethodTree method
                                && method.getName().contentEquals("main")))
                .map(type -> type.getSimpleName().toString())
                .findFirst()
                .orElse(String.valueOf(source.getFileName()).replaceFirst("[.]java$", ""));
    }

    /** A source whose public class need not be named like its file. */
    private static final class AnyName extends ForwardingJavaFileObject<JavaFileObject> {
        AnyName(JavaFileObject file) {
            super(file);
        }

        @Override
        public Kind getKind() {
            return Kind.SOURCE;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && !simpleName.endsWith("-info");
        }

        /** The compiler takes a byte order mark for a letter that may not stand there. */
        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            return super.getCharContent(ignoreEncodingErrors).toString().replaceFirst("^\\uFEFF", "");
        }
    }
}
