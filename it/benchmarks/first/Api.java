package first;

import nativeports.openssl.OpensslApi;
import nativeports.zlib.ZlibApi;

/** The calls that return text, through the classes that give it as a string. */
public final class Api {
    private Api() {}

    public static void main(String[] arguments) {
        switch (arguments[0]) {
            case "text" -> System.out.println(OpensslApi.OpenSSL_version(0));
            case "lastText" -> System.out.println(OpensslApi.SSLeay_version(0));
            default -> System.out.println(ZlibApi.zlibVersion());
        }
    }
}
