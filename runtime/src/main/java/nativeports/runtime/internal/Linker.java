package nativeports.runtime.internal;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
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

    /** Added to a mode: the library takes symbols from its own dependencies before the process's. */
    static final int DEEP = 4;

    /** Added to a mode: it fails unless every function that the library calls can be found. */
    static final int STRICT = 8;

    private static final int BUFFER = 8192;

    private Linker() {}

    /** A handle on a library, given its path or its bare name. */
    static long open(String library, int mode) throws UnusableLibraryException {
        byte[] error = new byte[BUFFER];
        long handle = dlopen(bytes(library), mode, error);
        if (handle == 0) {
            throw new UnusableLibraryException(text(error, charset()).trim());
        }
        if (Platform.isMusl() && library.startsWith("/")) {
            teachName(Paths.get(library));
        }
        return handle;
    }

    /** names.c says why. A search would end at a namesake on LD_LIBRARY_PATH, and load that. */
    private static void teachName(Path file) {
        String name = String.valueOf(file.getFileName());
        for (String folder : String.valueOf(System.getenv("LD_LIBRARY_PATH")).split(":", -1)) {
            if (Files.exists(Paths.get(folder, name))) {
                return;
            }
        }
        if (loaded(name) == 0) {
            teachFileName(bytes(file.toString()));
        }
    }

    /** Whether an open library is known to have another name than this. dyld knows no library by a bare name, so it cannot tell. */
    static boolean isNamedOtherwise(long handle, String name) {
        if (Platform.isWindows()) {
            long named = loaded(name);
            if (named != 0) {
                close(named);
            }
            return named != handle;
        }
        byte[] soname = new byte[BUFFER];
        sonameOf(handle, soname);
        return soname[0] != 0 && !text(soname, charset()).equals(name);
    }

    /** The room that a library's thread-local variables take. */
    static long threadLocalBytes(String file) {
        return threadLocalBytes(bytes(file));
    }

    /** Has the C library read and write numbers as in a C program, whatever the user's locale is. */
    static native void useCNumbers();

    /** A handle on the library that the process already knows by this name, or 0. */
    static long loaded(String name) {
        return dlopen(bytes(name), ONLY_IF_LOADED, new byte[BUFFER]);
    }

    /** Empty where the system does not tell. */
    static Optional<Path> file(long handle) {
        byte[] name = new byte[BUFFER];
        fileName(handle, name);
        return Platform.path(text(name, charset()));
    }

    /** The address of a function or variable, or 0. A name may end in {@code @} and a version. */
    static long symbol(long handle, String name) {
        int at = name.indexOf('@');
        return at < 0
                ? dlsym(handle, bytes(name))
                : dlvsym(handle, bytes(name.substring(0, at)), bytes(name.substring(at + 1)));
    }

    /** The file that offers a symbol to the whole process, or no text. Only Linux has such a scope. */
    static String definer(String symbol) {
        byte[] name = new byte[BUFFER];
        definerName(bytes(symbol), name);
        return text(name, charset());
    }

    /**
     * The files that offer the whole process a function or variable which a library file defines too. Where the library is
     * an allocator, one name is empty.
     */
    static List<String> namesakes(String file) {
        byte[] names = new byte[BUFFER];
        namesakeFiles(bytes(file), names);
        List<String> lines = Arrays.asList(text(names, charset()).split("\n", -1));
        return lines.subList(0, lines.size() - 1);
    }

    /** On Linux, the processes that Java starts do not get it. */
    static void setVariable(String name, String value) {
        setenv(bytes(name), bytes(value));
        hideVariable(bytes(name));
    }

    /** Whether one of the libraries has each symbol in the lines of a layout, except those that are looked up late. */
    static native boolean hasSymbols(long[] handles, byte[] layout);

    /** Whether an address lies in this very library, and not in one that it needs. */
    static native boolean holds(long handle, long address);

    /** Points the references that a library would take from a rival at its own dependencies. */
    static native void rebind(long handle, long rival);

    /** Makes a library's calls to functions that nothing defines throw, where the system's linker would end the process. */
    static native void trapUnresolved(long handle);

    /**
     * Watches some of a library's calls to the C library from now on. Its plugins can then call {@code hosts}, which are not
     * offered to the process; it cannot take the JVM's handlers of faults; and any distribution's list of certificate
     * authorities means this machine's.
     */
    static void watch(long library, long[] hosts) {
        watchCalls(library, hosts, bytes(TrustStore.places()));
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

    /** Calls {@code f(int *major, int *minor, int *patch)}, and gives one of the three, or -1 unless it was written. */
    static native int callForPart(long function, int index);

    /** Calls {@code int f(int argument, char *text)}. */
    static String callForBuffer(long function, int argument) {
        byte[] result = new byte[BUFFER];
        callWithBuffer(function, argument, result);
        return text(result, StandardCharsets.ISO_8859_1);
    }

    static String textAt(long address) {
        byte[] result = new byte[BUFFER];
        bytesAt(address, result);
        return text(result, StandardCharsets.ISO_8859_1);
    }

    static native void close(long handle);

    private static native long threadLocalBytes(byte[] library);

    private static native void teachFileName(byte[] library);

    private static native void sonameOf(long handle, byte[] name);

    private static native void watchCalls(long library, long[] hosts, byte[] authorityLists);

    private static native long dlopen(byte[] library, int mode, byte[] error);

    private static native long dlsym(long handle, byte[] name);

    private static native long dlvsym(long handle, byte[] name, byte[] version);

    private static native void definerName(byte[] symbol, byte[] name);

    private static native void namesakeFiles(byte[] library, byte[] names);

    private static native void setenv(byte[] name, byte[] value);

    private static native void hideVariable(byte[] name);

    private static native void fileName(long handle, byte[] name);

    private static native void callWithBuffer(long function, int argument, byte[] result);

    private static native void callForBytes(long function, byte[] result);

    private static native void bytesAt(long address, byte[] result);

    private static byte[] bytes(String text) {
        return (text + "\0").getBytes(charset());
    }

    /** The encoding of file names. */
    static Charset charset() {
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
