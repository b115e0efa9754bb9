import static java.nio.charset.StandardCharsets.UTF_8;
import static nativeports.nss.Nss.*;

import java.util.HexFormat;

/** Hashes in the software token, whose libraries are opened by name. */
class Job {
    public static void main(String[] args) throws Exception {
        Check.equal(SECSuccess, NSS_NoDB_Init((String) null));
        byte[] digest = new byte[32];
        Check.equal(SECSuccess, PK11_HashBuf(SEC_OID_SHA256, digest, "abc".getBytes(UTF_8), 3));
        Check.contains("ba7816bf8f01cfea414140de5dae2223", HexFormat.of().formatHex(digest));
    }
}
