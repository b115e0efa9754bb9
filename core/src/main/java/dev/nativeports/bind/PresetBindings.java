package dev.nativeports.bind;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.JniGenerator;
import dev.nativeports.bind.compile.JniLinker;
import dev.nativeports.bind.emit.Generated;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.format.template.Template;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.port.JavaNames;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.Jdk;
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
        Path folder = job.port().need().port().folder().path();
        Path file = folder.resolve(Objects.requireNonNull(job.spec().preset())).normalize();
        if (!file.startsWith(folder.normalize()) || !file.toString().endsWith(".java") || !Files.isRegularFile(file)) {
            throw failure(
                    job,
                    "bindings.preset names " + job.spec().preset() + ", which is not a Java file in the port's folder");
        }
        return Io.get("read " + file, () -> new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
    }

    /** The Java comes from the first target's headers, since JavaCPP's parser has one view of them. */
    static BindingsSummary build(BindingsDraft draft) throws IOException {
        BindingsDraft.Part first = draft.parts().get(0);
        BindJob job = first.job();
        String port = draft.port();
        String className = draft.names().className(port);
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
        draft.compile(List.of(presetFile));
        List<Path> classPath = Stream.concat(Stream.of(draft.classes()), draft.classPath().stream())
                .toList();
        String standard = parse(job, new JniGenerator(first.workspace()), classPath, preset, draft.sources());

        List<Path> generated = new ArrayList<>(Trees.files(draft.sources()));
        generated.remove(presetFile);
        List<String> names = generated.stream()
                .map(file -> Trees.relative(draft.sources(), file)
                        .replaceFirst("[.]java$", "")
                        .replace('/', '.'))
                .toList();
        if (!names.contains(className)) {
            throw failure(job, "it generates " + names + ", but its target must be " + className);
        }
        requireOtherNames(job, draft);
        String build = addLoading(draft, generated);
        draft.compile(Trees.files(draft.sources()));
        int functions = functions(classPath, className);
        return new BindingsSummary(build, draft.each(index -> {
            BindingsDraft.Part part = draft.parts().get(index);
            Io.run("write the JNI of " + port, () -> compileJni(part, classPath, names, standard));
            String library = new JniLinker(part.workspace(), part.job().port()).link(List.of(JNI));
            return new BindingsSummary.ForTarget(
                    library, functions, Map.of(), List.of(), List.of(), Map.of(), List.of());
        }));
    }

    /** The library's classes are nested in the port's. The Java compiler would complain of much else first. */
    private static void requireOtherNames(BindJob job, BindingsDraft draft) throws IOException {
        String name = JavaNames.simpleClassName(draft.port());
        if (Files.readString(draft.source(name)).contains("public static class " + name + " ")) {
            throw failure(job, "the library has a class " + name + ", which is also the name of the port's class")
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
        String platforms = draft.parts().stream()
                .map(part -> part.job().triplet().jarPlatform())
                .collect(Collectors.joining(" "));
        Trees.write(
                draft.source("Jni"),
                Template.resource(Generated.class, "PresetJni.java.txt")
                        .render(Map.of(
                                "runtime",
                                ShippedRuntime.PACKAGE,
                                "port",
                                port,
                                "package",
                                draft.names().packageName(port),
                                "key",
                                draft.names().key(port),
                                "build",
                                build,
                                "platforms",
                                platforms)));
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
    private static String parse(BindJob job, JniGenerator javacpp, List<Path> classPath, String preset, Path sources)
            throws IOException {
        Properties properties = javacpp.properties();
        String separator = properties.getProperty("platform.path.separator");
        properties.setProperty(
                "platform.includepath",
                job.includeDirs().stream().map(Path::toString).collect(Collectors.joining(separator)));
        try (URLClassLoader loader = JniGenerator.loader(classPath)) {
            Class<?> type = Class.forName(preset, false, loader);
            new Parser(javacpp.logger(), properties, "UTF-8", "\n").parse(sources.toFile(), new String[0], type);
            return Loader.loadProperties(type, properties, true).get("platform.compiler.*").stream()
                    .filter(option -> option.matches("cpp\\d\\d"))
                    .map(option -> option.replace("cpp", "c++"))
                    .reduce("c++17", (earlier, later) -> later);
        } catch (ClassNotFoundException | ParserException e) {
            throw failure(job, e.toString());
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

    private static PortException failure(BindJob job, String reason) {
        return new PortException(
                        ErrorKind.BINDINGS_FAILED, "the preset of " + job.port().name() + " cannot be used")
                .evidence(reason)
                .hint("correct the preset; docs/reference/portfile/bindings.md has an example");
    }
}
