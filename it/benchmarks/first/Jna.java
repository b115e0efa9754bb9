package first;

import com.sun.jna.NativeLibrary;

/** The same calls with JNA. */
public final class Jna {
    private Jna() {}

    public static void main(String[] arguments) {
        NativeLibrary library =
                NativeLibrary.getInstance(arguments[0].startsWith("small") ? "libz.so.1" : "libcrypto.so.3");
        switch (arguments[0]) {
            case "number" ->
                System.out.println(library.getFunction("OpenSSL_version_num").invokeLong(new Object[0]));
            case "text", "lastText" ->
                System.out.println(library.getFunction("OpenSSL_version").invokeString(new Object[] {0}, false));
            case "smallText" ->
                System.out.println(library.getFunction("zlibVersion").invokeString(new Object[0], false));
            default -> System.out.println(library.getFunction("compressBound").invokeLong(new Object[] {1L}));
        }
    }
}
