package first;

import nativeports.openssl.Openssl;
import nativeports.zlib.Zlib;
import org.bytedeco.javacpp.BytePointer;

/** One call and nothing else, or only a part of what that needs. */
public final class Ours {
    private Ours() {}

    public static void main(String[] arguments) throws ClassNotFoundException {
        switch (arguments[0]) {
            case "number" -> System.out.println(Openssl.OpenSSL_version_num());
            case "text" -> System.out.println(Openssl.OpenSSL_version(0).getString());
            // This name of that function is in the last superclass, so the JVM verifies them all.
            case "lastText" -> System.out.println(Openssl.SSLeay_version(0).getString());
            case "small" -> System.out.println(Zlib.compressBound(1));
            case "smallText" -> System.out.println(Zlib.zlibVersion().getString());
            case "classes" ->
                System.out.println(Class.forName("nativeports.openssl.Openssl", false, Ours.class.getClassLoader()));
            case "pointer" -> System.out.println(new BytePointer(1).capacity());
            default -> System.out.println(arguments[0]);
        }
    }
}
