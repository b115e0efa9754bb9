package first;

import nativeports.openssl.OpensslApi;
import nativeports.zlib.ZlibApi;

/** The calls that return text, through the classes that give it as a string. */
public final class Api {
    private Api() {}

    public static void main(String[] arguments) {
        System.out.println(arguments[0].equals("text") ? OpensslApi.OpenSSL_version(0) : ZlibApi.zlibVersion());
    }
}
