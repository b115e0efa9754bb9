package dev.nativeports.bind.compile;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.tools.Generator;
import org.bytedeco.javacpp.tools.Logger;
import org.jspecify.annotations.Nullable;

/** Runs JavaCPP's JNI generator. Its builder is not used, since that changes system properties under a parallel build. */
public record JniGenerator(CompilerWorkspace workspace) {
    /** What the generated code calls in place of the base library's own start, which happens when that is loaded. */
    private static final String BASE_SUFFIX = "_base";

    private static final String NO_BASE = """
            extern "C" jint JNICALL JNI_OnLoad_base(JavaVM*, void*) { return JNI_VERSION_1_6; }
            extern "C" void JNICALL JNI_OnUnload_base(JavaVM*, void*) {}
            """;

    /** Writes the JNI of JavaCPP's own pointer classes. */
    void generateBase(String source) throws IOException {
        workspace.write(source, withoutTemplates(generate(source, null)));
    }

    /** Writes the JNI of classes. Unless they use C++, the standard headers that only C++ needs are left out. */
    public void generate(String source, List<Path> classPath, List<String> classNames, boolean cxx) throws IOException {
        try (URLClassLoader loader = loader(classPath)) {
            List<Class<?>> classes = new ArrayList<>();
            for (String name : classNames) {
                classes.add(Class.forName(name, false, loader));
            }
            String text = generate(source, BASE_SUFFIX, classes.toArray(Class<?>[]::new)) + NO_BASE;
            workspace.write(source, cxx ? text : withoutTemplates(text));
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

    /** Reading these two headers takes longer than compiling a small port. */
    private static String withoutTemplates(String text) {
        return text.replace("#include <memory>", "").replace("#include <chrono>", "");
    }
}
