package nativeports.runtime;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The system's dynamic linker. {@code System.load} is not enough for a C library: it cannot tell what is loaded, check
 * for missing functions, let go of a copy that is too old, or serve two class loaders.
 */
final class Linker {
    /** The modes of {@code open}, as linker.c numbers them. */
    static final int LAZY = 0;

    static final int EVERY_SYMBOL = 1;
    static final int GLOBAL = 2;
    static final int ONLY_IF_LOADED = 3;

    private static final int BUFFER = 8192;

    private Linker() {}

    /** A handle on a library, given its path or its bare name. */
    static long open(String library, int mode) throws Rejected {
        byte[] error = new byte[BUFFER];
        long handle = dlopen((library + "\0").getBytes(charset()), mode, error);
        if (handle == 0) {
            throw new Rejected(text(error, charset()).trim());
        }
        return handle;
    }

    /** A handle on the library that the process already knows by this name, or 0. */
    static long loaded(String name) {
        return dlopen((name + "\0").getBytes(charset()), ONLY_IF_LOADED, new byte[BUFFER]);
    }

    /** Empty where the system does not tell. */
    static Optional<Path> file(long handle) {
        byte[] name = new byte[BUFFER];
        fileName(handle, name);
        return Platform.path(text(name, charset()));
    }

    /** The address of a function, or 0. */
    static long function(long handle, String name) {
        return dlsym(handle, (name + "\0").getBytes(StandardCharsets.US_ASCII));
    }

    /** Calls {@code const char *f(void)}. */
    static String callForString(long function) {
        byte[] result = new byte[BUFFER];
        callForBytes(function, result);
        return text(result, StandardCharsets.ISO_8859_1);
    }

    /** Calls {@code int f(void)}. */
    static native int callForInt(long function);

    /** Calls {@code int f(int *out)}, and gives 0 unless it wrote a number. */
    static native int callForIntOut(long function);

    static native void close(long handle);

    private static native long dlopen(byte[] library, int mode, byte[] error);

    private static native long dlsym(long handle, byte[] name);

    private static native void fileName(long handle, byte[] name);

    private static native void callForBytes(long function, byte[] result);

    /** The encoding of file names. */
    private static Charset charset() {
        String name = System.getProperty("sun.jnu.encoding", "UTF-8");
        return Platform.isWindows() || !Charset.isSupported(name) ? StandardCharsets.UTF_8 : Charset.forName(name);
    }

    private static String text(byte[] bytes, Charset charset) {
        int length = 0;
        while (length < bytes.length && bytes[length] != 0) {
            length++;
        }
        return new String(bytes, 0, length, charset);
    }
}
