package nativeports.runtime.v2;

import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Locale;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;

/** JavaCPP's own classes, such as {@code Pointer}, and the library behind them. */
final class JavaCppBase {
    private static final String NAME = "jnijavacpp";

    private static final String LIMIT = "org.bytedeco.javacpp.maxPhysicalBytes";

    private JavaCppBase() {}

    /**
     * JNI_OnLoad initialises these classes while the JVM holds its lock on native libraries, and their initialisers want
     * that lock. So they must be finished first, or two threads can wait for each other.
     */
    static void initialise(String port) {
        try {
            Class.forName("org.bytedeco.javacpp.Loader");
            Class.forName("org.bytedeco.javacpp.Pointer");
        } catch (ClassNotFoundException e) {
            throw new Failure(port, "JavaCPP is not on the class path")
                    .hint("add the jar of org.bytedeco:javacpp")
                    .error();
        }
    }

    /** JavaCPP loads it by itself, but gives up in silence where it cannot see our jar or its cache allows no programs. */
    @SuppressWarnings("removal")
    static void ensure(Descriptor descriptor, ShippedFiles shipped, String fileName) {
        if (Pointer.class.getClassLoader() != JavaCppBase.class.getClassLoader()
                && System.getSecurityManager() == null) {
            Linker.disown(Pointer.class);
        }
        // JavaCPP counts what a library allocates against Java's heap, and then refuses the smallest struct.
        if (System.getProperty(LIMIT, System.getProperty(LIMIT.toLowerCase(Locale.ROOT))) == null) {
            Linker.liftLimit(Pointer.class);
        }
        for (String loaded : Loader.getLoadedLibraries().keySet()) {
            // In a second class loader the name has a number behind it.
            if (loaded.matches(NAME + "[0-9]*")) {
                return;
            }
        }
        String resource = "org/bytedeco/javacpp/" + descriptor.platform() + "/" + fileName;
        // Spring Boot moves it away from META-INF, and any jar's will do.
        Resources jar = Resources.having(descriptor.jar().loader(), resource).stream()
                .findFirst()
                .orElse(descriptor.jar());
        Path file = shipped.find(fileName, jar, resource).orElseGet(() -> shipped.require(fileName));
        // Through JavaCPP, so that the library belongs to JavaCPP's class loader.
        shipped.attach(file, copy -> Loader.loadLibrary(Loader.class, new URL[] {url(copy)}, NAME));
    }

    private static URL url(Path file) {
        try {
            return file.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalStateException(e);
        }
    }
}
