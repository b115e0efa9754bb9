package dev.nativeports.bind;

import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.JavaSources;
import dev.nativeports.bind.compile.JniGenerator;
import dev.nativeports.bind.compile.JniLinker;
import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.port.JavaNames;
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

    static BindingsSummary build(BindJob job, CompilerWorkspace workspace, Path stage) throws IOException {
        String port = job.port().name();
        Path sources = stage.resolve(BindingsSummary.SOURCES);
        Path classes = stage.resolve(BindingsSummary.CLASSES);
        String text = source(job);
        Matcher declared = PACKAGE.matcher(text);
        String simpleName = Objects.requireNonNull(job.spec().preset()).replaceAll(".*/|[.]java$", "");
        String preset = (declared.find() ? declared.group(1) + "." : "") + simpleName;
        Path presetFile = sources.resolve(preset.replace('.', '/') + ".java");
        Trees.write(presetFile, text);
        JavaSources.compile(List.of(presetFile), job.classPath(), classes);

        List<Path> classPath =
                Stream.concat(Stream.of(classes), job.classPath().stream()).toList();
        JniGenerator javacpp = new JniGenerator(workspace);
        String standard = parse(job, javacpp, classPath, preset, sources);
        List<Path> files = Trees.files(sources);
        String load = "{ nativeports.runtime.PortLoader.load(\"" + port + "\"); }";
        List<String> names = new ArrayList<>();
        for (Path file : files) {
            if (!file.equals(presetFile)) {
                Trees.write(file, Files.readString(file).replace("{ Loader.load(); }", load));
                names.add(Trees.relative(sources, file)
                        .replaceFirst("[.]java$", "")
                        .replace('/', '.'));
            }
        }
        if (!names.contains(JavaNames.className(port))) {
            throw failure(job, "it generates " + names + ", but its target must be " + JavaNames.className(port));
        }
        JavaSources.compile(files, job.classPath(), classes);
        javacpp.generate(JNI, classPath, names, true);
        List<Path> includeDirs = Stream.concat(job.includeDirs().stream(), Jdk.jniFolders().stream())
                .toList();
        CompilerWorkspace cxx = workspace.with(includeDirs, job.definitions());
        cxx.check(cxx.lines().compileCxx(JNI, standard), "compile the JNI of " + port);
        String library = new JniLinker(workspace, job.port()).link(List.of(JNI));
        return new BindingsSummary(library, functions(classPath, JavaNames.className(port)), List.of(), Map.of());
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
                .hint("correct the preset; docs/portfile/bindings.md has an example");
    }
}
