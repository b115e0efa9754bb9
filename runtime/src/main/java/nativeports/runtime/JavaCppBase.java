package nativeports.runtime;

import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Path;
import org.bytedeco.javacpp.Loader;

/** The library behind JavaCPP's own classes, such as {@code Pointer}. */
final class JavaCppBase {
    private static final String NAME = "jnijavacpp";

    private JavaCppBase() {}

    /** JavaCPP loads it by itself, but gives up in silence where its cache allows no programs. */
    static void ensure(ShippedFiles shipped, String fileName) {
        if (Loader.getLoadedLibraries().containsKey(NAME)) {
            return;
        }
        Path file = shipped.find(fileName, "/org/bytedeco/javacpp/" + Platform.name() + "/" + fileName)
                .orElseGet(() -> shipped.require(fileName));
        try {
            // Through JavaCPP, so that the library belongs to JavaCPP's class loader.
            Loader.loadLibrary(Loader.class, new URL[] {file.toUri().toURL()}, NAME);
        } catch (MalformedURLException e) {
            throw new IllegalStateException(e);
        } catch (UnsatisfiedLinkError e) {
            throw shipped.unloadable(file, e);
        }
    }
}
