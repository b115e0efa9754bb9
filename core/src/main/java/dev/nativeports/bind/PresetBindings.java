package dev.nativeports.bind;

import dev.nativeports.api.PortException;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.JniGenerator;
import dev.nativeports.bind.compile.JniLinker;
import dev.nativeports.bind.compile.KeptFiles;
import dev.nativeports.bind.emit.Generated;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.Jdk;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import nativeports.runtime.internal.Binding;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.tools.Parser;
import org.bytedeco.javacpp.tools.ParserException;

/** Makes a port's bindings from a JavaCPP preset that it supplies, as C++ needs. */
final class PresetBindings {
    private static final String JNI = "jni.cpp";
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\s*package\\s+([\\w.]+)\\s*;");

    private PresetBindings() {}

    static String source(BindJob job) {
        Path file = file(job);
        return Io.get("read " + file, () -> new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
    }

    private static Path file(BindJob job) {
        Path folder = job.port().need().port().folder().path();
        Path file = folder.resolve(Objects.requireNonNull(job.spec().preset())).normalize();
        if (!file.startsWith(folder.normalize()) || !file.toString().endsWith(".java") || !Files.isRegularFile(file)) {
            throw PresetFailures.unusable(
                            job.port().name(),
                            "bindings.preset names " + job.spec().preset()
                                    + ", which is not a Java file in the port's folder")
                    .hint("correct ", folder.resolve(Portfile.FILE_NAME), "; ", PresetFailures.EXAMPLE);
        }
        return file;
    }

    /**
     * The Java comes from the first target's headers, since JavaCPP's parser has one view of them.
     *
     * @param logs where the generated files that a failure names are kept
     */
    static BindingsSummary build(BindingsDraft draft, Path logs) throws IOException {
        BindingsDraft.Part first = draft.parts().get(0);
        BindJob job = first.job();
        String port = draft.port();
        String className = draft.names().className(port);
        PresetFailures failures = new PresetFailures(port, file(job), KeptFiles.in(logs, port));
        String text = source(job);
        for (InstalledPort each : job.ports().toList()) {
            text = text.replace(
                    JavaNames.DEFAULT.className(each.name()), draft.names().className(each.name()));
        }
        Matcher declared = PACKAGE.matcher(text);
        String simpleName = Objects.requireNonNull(job.spec().preset()).replaceAll(".*/|[.]java$", "");
        String preset = (declared.find() ? declared.group(1) + "." : "") + simpleName;
        Path presetFile = draft.sources().resolve(preset.replace('.', '/') + ".java");
        Trees.write(presetFile, text);
        try {
            draft.compile(List.of(presetFile));
        } catch (PortException e) {
            throw failures.ofPreset(e, presetFile);
        }
        List<Path> classPath = Stream.concat(Stream.of(draft.classes()), draft.classPath().stream())
                .toList();
        String standard = parse(job, new JniGenerator(first.workspace()), classPath, preset, draft.sources(), failures);

        List<Path> generated = new ArrayList<>(Trees.files(draft.sources()));
        generated.remove(presetFile);
        List<String> names = generated.stream()
                .map(file -> Trees.relative(draft.sources(), file)
                        .replaceFirst("[.]java$", "")
                        .replace('/', '.'))
                .toList();
        if (!names.contains(className)) {
            throw failures.unusable("it generates " + names + ", but its target must be " + className);
        }
        requireOtherNames(draft, failures);
        String build = addLoading(draft, generated);
        try {
            draft.compile(Trees.files(draft.sources()));
        } catch (PortException e) {
            throw failures.ofJava(e, presetFile, draft.sources());
        }
        int functions = functions(classPath, className);
        return new BindingsSummary(build, draft.each(index -> {
            BindingsDraft.Part part = draft.parts().get(index);
            try {
                Io.run("write the JNI of " + port, () -> compileJni(part, classPath, names, standard));
            } catch (PortException e) {
                throw failures.ofJni(e, part);
            }
            return new BindingsSummary.ForTarget(
                    link(part, failures), functions, Map.of(), List.of(), List.of(), Map.of(), List.of());
        }));
    }

    private static String link(BindingsDraft.Part part, PresetFailures failures) {
        try {
            return new JniLinker(part.workspace(), part.job().port()).link(List.of(JNI));
        } catch (PortException e) {
            throw failures.ofLink(e, part);
        }
    }

    /** The library's classes are nested in the port's. The Java compiler would complain of much else first. */
    private static void requireOtherNames(BindingsDraft draft, PresetFailures failures) throws IOException {
        String name = JavaNames.simpleClassName(draft.port());
        if (Files.readString(draft.source(name)).contains("public static class " + name + " ")) {
            throw failures.unusable("the library has a class " + name + ", which is also the name of the port's class")
                    .hint("give it another in Java: infoMap.put(new Info(\"" + name + "\").pointerTypes(\"Native" + name
                            + "\"))");
        }
    }

    /** Makes the generated classes load the port in the place of JavaCPP's loader, and gives their build's id. */
    private static String addLoading(BindingsDraft draft, List<Path> generated) throws IOException {
        String port = draft.port();
        String build = Hashes.sha256(
                        generated.stream().map(Hashes::sha256).toList().toString())
                .substring(0, Generated.BUILD_DIGITS);
        String jni = draft.names().packageName(port) + ".Jni.class";
        String join = "{ %s.join(java.lang.invoke.MethodHandles.lookup().lookupClass(), %s, \"%s\", \"%s\"); }"
                .formatted(
                        ShippedRuntime.nameOf(Binding.class), jni, draft.names().key(port), build);
        for (Path file : generated) {
            Trees.write(file, Files.readString(file).replace("{ Loader.load(); }", join));
        }
        draft.writeLoader(build);
        return build;
    }

    private static void compileJni(BindingsDraft.Part part, List<Path> classPath, List<String> classes, String standard)
            throws IOException {
        new JniGenerator(part.workspace()).generate(JNI, classPath, classes);
        List<Path> includeDirs = Stream.concat(
                        part.job().includeDirs().stream(),
                        Jdk.jniFolders(part.workspace().commands().machine()).stream())
                .toList();
        CompilerWorkspace cxx = part.workspace()
                .with(includeDirs, part.job().definitions(), part.job().flags());
        String purpose = "compile the JNI of " + part.job().port().name();
        cxx.check(cxx.lines().compileCxx(JNI, standard), purpose);
        String markers = cxx.check(cxx.lines().expandCxx(JNI, standard), purpose)
                .out()
                .lines()
                .filter(line -> line.startsWith("#"))
                .collect(Collectors.joining("\n"));
        cxx.notes().add(TranslationUnit.parse(markers).files().stream());
    }

    /** Writes the Java that the preset describes, and gives the C++ standard that it asks for. */
    private static String parse(
            BindJob job,
            JniGenerator javacpp,
            List<Path> classPath,
            String preset,
            Path sources,
            PresetFailures failures)
            throws IOException {
        Properties properties = javacpp.properties();
        String separator = properties.getProperty("platform.path.separator");
        properties.setProperty(
                "platform.includepath",
                job.includeDirs().stream().map(Path::toString).collect(Collectors.joining(separator)));
        ParserProgress progress = new ParserProgress(javacpp.logger());
        try (URLClassLoader loader = JniGenerator.loader(classPath)) {
            Class<?> type = Class.forName(preset, false, loader);
            new Parser(progress, properties, "UTF-8", "\n").parse(sources.toFile(), new String[0], type);
            return Loader.loadProperties(type, properties, true).get("platform.compiler.*").stream()
                    .filter(option -> option.matches("cpp\\d\\d"))
                    .map(option -> option.replace("cpp", "c++"))
                    .reduce("c++17", (earlier, later) -> later);
        } catch (FileNotFoundException e) {
            throw failures.unusable(e.getMessage() + "; the headers are in " + job.includeDirs());
        } catch (ClassNotFoundException | ParserException | RuntimeException | LinkageError | StackOverflowError e) {
            // The preset's own code runs before the first header is read, and the parser does not check all that it
            // reads.
            Throwable cause =
                    e instanceof ExceptionInInitializerError ? Objects.requireNonNullElse(e.getCause(), e) : e;
            throw progress.header()
                    .map(header -> failures.ofParser(cause, header))
                    .orElseGet(() -> failures.unusable(cause.toString()));
        }
    }

    private static int functions(List<Path> classPath, String className) throws IOException {
        try (URLClassLoader loader = JniGenerator.loader(classPath)) {
            Class<?> type = Class.forName(className, false, loader);
            return (int) Stream.concat(Stream.of(type), Stream.of(type.getDeclaredClasses()))
                    .flatMap(each -> Stream.of(each.getDeclaredMethods()))
                    .filter(method ->
                            Modifier.isNative(method.getModifiers()) && Modifier.isPublic(method.getModifiers()))
                    .map(method -> method.getDeclaringClass().getName() + "." + method.getName())
                    .distinct()
                    .count();
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }
}
