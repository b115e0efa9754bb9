package dev.nativeports.bind.compile;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.format.template.Template;
import dev.nativeports.store.CodeLocation;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.tools.Generator;
import org.bytedeco.javacpp.tools.Logger;
import org.jspecify.annotations.Nullable;

/** Runs JavaCPP's JNI generator. Its builder is not used, since that changes system properties under a parallel build. */
public final class JniGenerator {
    /** It ends the names that the generated code calls to start and stop the base library. */
    private static final String BASE_SUFFIX = "_base";

    private static final Pattern METHOD_START = Pattern.compile("JNIEXPORT \\w+ JNICALL Java_");
    private static final String METHOD_END = "\n}";

    private final CompilerWorkspace workspace;

    public JniGenerator(CompilerWorkspace workspace) {
        this.workspace = workspace;
    }

    /** Writes the JNI of JavaCPP's own pointer classes. {@code table} is the runtime's class that base-start.h installs. */
    void generateBase(String source, String table) throws IOException {
        String start =
                Template.resource(JniGenerator.class, "base-start.h").render(Map.of("table", table.replace('.', '/')));
        workspace.write(
                source,
                plain(generate(source, null))
                                .replace("JNIEXPORT jint JNICALL JNI_OnLoad(", "static jint nativeports_start_base(")
                        + start);
    }

    /** Writes the JNI of a preset's classes, which needs the C++ library. */
    public void generate(String source, List<Path> classPath, List<String> classNames) throws IOException {
        workspace.write(source, forAnyLibc(withoutBase(generateFor(source, classPath, classNames))));
    }

    /**
     * Writes only the functions of a class's native methods, after the C++ that they call. They take no pointer class, so they
     * need none of the rest, whose {@code JNI_OnLoad} would start those classes. It is for {@code compilePlainCxx}.
     */
    public void generateMethods(String source, Path classes, String className, String support) throws IOException {
        String text = generateFor(source, List.of(classes), List.of(className));
        workspace.write(source, support + methods(text).collect(Collectors.joining("\n", "extern \"C\" {\n", "\n}\n")));
    }

    private String generateFor(String source, List<Path> classPath, List<String> classNames) throws IOException {
        try (URLClassLoader loader = loader(classPath)) {
            List<Class<?>> classes = new ArrayList<>();
            for (String name : classNames) {
                classes.add(Class.forName(name, false, loader));
            }
            return generate(source, BASE_SUFFIX, classes.toArray(Class<?>[]::new));
        } catch (ClassNotFoundException e) {
            throw new PortException(ErrorKind.BINDINGS_FAILED, "the class " + e.getMessage() + " was not generated", e);
        }
    }

    public static URLClassLoader loader(List<Path> classPath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path entry : classPath) {
            urls.add(entry.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), JniGenerator.class.getClassLoader());
    }

    public Properties properties() {
        return Loader.loadProperties(workspace.lines().triplet().javacppPlatform(), null);
    }

    public Logger logger() {
        Log log = workspace.log();
        return new Logger() {
            @Override
            public void info(String message) {
                log.debug("JavaCPP: " + message);
            }

            @Override
            public void warn(String message) {
                log.debug("JavaCPP: " + message);
            }

            @Override
            public void error(String message) {
                log.warn("JavaCPP: " + message);
            }
        };
    }

    private String generate(String source, @Nullable String baseSuffix, Class<?>... classes) throws IOException {
        Path file = workspace.folder().resolve(source);
        Generator generator = new Generator(logger(), properties(), "UTF-8");
        if (!generator.generate(file.toString(), null, null, null, "", baseSuffix, "", classes)) {
            throw new PortException(ErrorKind.BINDINGS_FAILED, "JavaCPP generated no JNI for " + List.of(classes))
                    .hint("check that the preset's @Platform covers "
                            + workspace.lines().triplet().javacppPlatform());
        }
        return Files.readString(file);
    }

    /**
     * Takes the C++ library out. Arrays come from malloc directly, since a replaced {@code operator new} cannot be hidden
     * on every system, and {@code new} itself calls the run-time library for a negative length.
     */
    private static String plain(String text) {
        String support = new String(CodeLocation.resource(JniGenerator.class, "plain.h"), StandardCharsets.UTF_8);
        return sorted(forAnyLibc(text))
                .replace("#include <new>", support)
                .replaceAll("#include <(exception|memory|chrono|string)>", "")
                .replaceAll("new \\(std::nothrow\\) ([^\\[;(]+)\\[([^;\\]]*)]", "nativeports_new_array<$1>($2)")
                .replaceAll("delete\\[] ([^;]+);", "free((void*)($1));")
                .replaceAll("std::char_traits<\\w+>::length", "nativeports_text_length")
                .replace(" : public std::exception", "");
    }

    /** Sorted, since JavaCPP writes them in the order that reflection gives, which differs from one run to the next. */
    private static Stream<String> methods(String text) {
        return METHOD_START
                .matcher(text)
                .results()
                .map(start -> text.substring(start.start(), methodEnd(text, start.start())))
                .sorted();
    }

    private static int methodEnd(String text, int start) {
        return text.indexOf(METHOD_END, start) + METHOD_END.length();
    }

    private static String sorted(String text) {
        Iterator<String> methods = methods(text).iterator();
        StringBuilder sorted = new StringBuilder();
        int done = 0;
        for (Matcher start = METHOD_START.matcher(text); start.find(); ) {
            sorted.append(text, done, start.start()).append(methods.next());
            done = methodEnd(text, start.start());
        }
        return sorted.append(text, done, text.length()).toString();
    }

    /** The base library starts when it is loaded, so here its start and stop do nothing. */
    private static String withoutBase(String text) {
        return text.replaceFirst(
                        "JNIEXPORT (jint JNICALL JNI_OnLoad" + BASE_SUFFIX + "[^;{]*);",
                        "static $1 { return JNI_VERSION_1_6; }")
                .replaceFirst("JNIEXPORT (void JNICALL JNI_OnUnload" + BASE_SUFFIX + "[^;{]*);", "static $1 {}");
    }

    /** JavaCPP takes every Linux to have glibc, and its loader may give a musl system the library that was made for it. */
    private static String forAnyLibc(String text) {
        return text.replace("return (jboolean)malloc_trim(0);", """

                #ifdef __GLIBC__
                #pragma weak malloc_trim
                    return (jboolean)(malloc_trim && malloc_trim(0));
                #else
                    return 0;
                #endif""");
    }
}
