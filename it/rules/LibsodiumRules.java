import static nativeports.libsodium.LibsodiumApi.*;

import java.util.Arrays;
import nativeports.Errno;
import nativeports.libsodium.Libsodium;
import nativeports.libsodium.Libsodium.*;
import org.bytedeco.javacpp.Pointer;

public class LibsodiumRules {
    public static void main(String[] args) throws Exception {
        sodium_init();
        Rules.same(1, sodium_init());
        byte[] message = {1, 0, 2};
        byte[] hash = new byte[32];
        crypto_hash_sha256(hash, message);
        Rules.same(java.security.MessageDigest.getInstance("SHA-256").digest(message), hash);

        byte[] pub = new byte[32], secret = new byte[64], signature = new byte[64];
        crypto_sign_keypair(pub, secret);
        crypto_sign_detached(signature, null, message, secret);
        crypto_sign_verify_detached(signature, message, pub);
        int code = Libsodium.crypto_sign_verify_detached(signature, hash, 32, pub);
        Rules.fails("crypto_sign_verify_detached", code, null, null, () -> crypto_sign_verify_detached(signature, hash, pub));

        byte[] nonce = new byte[24], sealed = new byte[19], opened = new byte[8];
        Rules.same(19L, crypto_aead_xchacha20poly1305_ietf_encrypt(sealed, message, pub, null, nonce, hash));
        long size = crypto_aead_xchacha20poly1305_ietf_decrypt(opened, null, sealed, pub, nonce, hash);
        Rules.same(message, Arrays.copyOf(opened, (int) size));
        code = Libsodium.crypto_aead_xchacha20poly1305_ietf_decrypt(opened, null, null, sealed, 19, nonce, 24, nonce, hash);
        Rules.fails("crypto_aead_xchacha20poly1305_ietf_decrypt", code, null, null,
                () -> crypto_aead_xchacha20poly1305_ietf_decrypt(opened, null, sealed, nonce, nonce, hash));

        byte[] stored = new byte[crypto_pwhash_STRBYTES];
        crypto_pwhash_str(stored, "secret", 1, 8192);
        String text = new String(stored).trim();
        crypto_pwhash_str_verify(text, "secret");
        Rules.fails("crypto_pwhash_str_verify", Libsodium.crypto_pwhash_str_verify(text, "guess", 5), null, null,
                () -> crypto_pwhash_str_verify(text, "guess"));
        Rules.same(1, crypto_pwhash_str_needs_rehash(text, 2, 8192));
        code = Libsodium.crypto_pwhash_str_needs_rehash("x", 2, 8192);
        Rules.fails("crypto_pwhash_str_needs_rehash", code, null, null, () -> crypto_pwhash_str_needs_rehash("x", 2, 8192));

        Rules.same("010002", sodium_bin2hex(new byte[7], message));
        Rules.same(3L, sodium_hex2bin(opened, "010002", null, (String[]) null));
        Rules.same(-1, sodium_memcmp(hash, pub, 32));
        Rules.same(null, Libsodium.sodium_allocarray(Long.MAX_VALUE, 4));
        Rules.fails("sodium_allocarray", Errno.ENOMEM, "ENOMEM", null, () -> sodium_allocarray(Long.MAX_VALUE, 4));
        Pointer unmapped = new Pointer() {{ address = 4096; }};
        Rules.same(-1, Libsodium.sodium_mlock(unmapped, 1));
        Rules.fails("sodium_mlock", Errno.ENOMEM, "ENOMEM", null, () -> sodium_mlock(unmapped, 1));
        Rules.owned(sodium_malloc(8));
        Rules.done();
    }
}
