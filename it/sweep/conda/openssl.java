import static java.nio.charset.StandardCharsets.UTF_8;
import static nativeports.openssl.Openssl.*;

import java.util.HexFormat;

/** Hashes with MD4, which is in a plugin, and reads the carried certificate authorities. */
class Job {
    public static void main(String[] args) throws Exception {
        Check.that(OSSL_PROVIDER_load(null, "legacy") != null, "the plugin loads");
        OSSL_PROVIDER_load(null, "default");
        byte[] digest = new byte[16];
        EVP_Digest("abc".getBytes(UTF_8), 3, digest, (int[]) null, EVP_MD_fetch(null, "MD4", (String) null), null);
        Check.equal("a448017aaf21d8525fc10ae87aa6729d", HexFormat.of().formatHex(digest));
        var store = X509_STORE_new();
        X509_STORE_set_default_paths(store);
        Check.that(OPENSSL_sk_num(new OPENSSL_STACK(X509_STORE_get0_objects(store))) > 50, "there are authorities");
    }
}
