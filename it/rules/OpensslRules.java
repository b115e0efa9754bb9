import static nativeports.openssl.OpensslApi.*;

import nativeports.openssl.Openssl;
import nativeports.openssl.Openssl.*;

public class OpensslRules {
    public static void main(String[] args) {
        failures();
        signatures();
        ciphers();
        try (BIGNUM number = BN_new()) {
            BN_set_word(number, 258);
            Rules.same("0102", BN_bn2hex(number));
            Rules.same(2, BN_bn2binpad(number, new byte[2]));
            Rules.same(-1, Openssl.BN_bn2binpad(number, new byte[1], 1));
            Rules.fails("BN_bn2binpad", ERR_peek_last_error(), null, null, () -> BN_bn2binpad(number, new byte[1]));
        }
        try (SSL_CTX context = SSL_CTX_new(TLS_method());
                SSL ssl = SSL_new(context);
                BIO both = BIO_new(BIO_s_mem())) {
            SSL_set_bio(ssl, both, both);
            Rules.borrowed(SSL_get_SSL_CTX(ssl));
        }
        Rules.owned(EVP_MD_fetch(null, "SHA256", null));
        Rules.borrowed(EVP_sha256());
        Rules.done();
    }

    /** The exact call must leave the error that the other throws, and that one must leave none. */
    private static void fails(String function, Runnable exact, Runnable call) {
        ERR_clear_error();
        exact.run();
        long code = ERR_peek_last_error();
        Rules.fails(function, code, null, Openssl.ERR_reason_error_string(code), call);
        Rules.same(0L, ERR_peek_error());
    }

    private static void failures() {
        fails("EVP_MD_fetch", () -> Openssl.EVP_MD_fetch(null, "unknown", null), () -> EVP_MD_fetch(null, "unknown", null));
        try (EVP_PKEY key = EVP_EC_gen("P-256");
                EVP_PKEY empty = EVP_PKEY_new();
                EVP_PKEY_CTX context = EVP_PKEY_CTX_new(key, null);
                X509 certificate = X509_new();
                X509_STORE store = X509_STORE_new();
                X509_STORE_CTX check = X509_STORE_CTX_new()) {
            fails("EVP_PKEY_encrypt_init", () -> Rules.same(-2, Openssl.EVP_PKEY_encrypt_init(context)), () -> EVP_PKEY_encrypt_init(context));
            fails("X509_sign", () -> Openssl.X509_sign(certificate, empty, EVP_sha256()), () -> X509_sign(certificate, empty, EVP_sha256()));
            X509_set_pubkey(certificate, key);
            X509_sign(certificate, key, EVP_sha256());
            X509_verify(certificate, key);
            X509_STORE_CTX_init(check, store, certificate, null);
            Openssl.X509_verify_cert(check);
            int code = X509_STORE_CTX_get_error(check);
            X509_STORE_CTX_cleanup(check);
            X509_STORE_CTX_init(check, store, certificate, null);
            String name = "X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT";
            Rules.fails("X509_verify_cert", code, name, Openssl.X509_verify_cert_error_string(code), () -> X509_verify_cert(check));
        }
    }

    private static void signatures() {
        byte[] signature = new byte[64], message = {1, 0, 2};
        try (EVP_PKEY key = EVP_PKEY_Q_keygen(null, (String) null, "ED25519");
                EVP_MD_CTX signer = EVP_MD_CTX_new();
                EVP_MD_CTX verifier = EVP_MD_CTX_new()) {
            EVP_DigestSignInit(signer, (EVP_PKEY_CTX) null, null, null, key);
            Rules.same(64L, EVP_DigestSign(signer, null, message));
            EVP_DigestSign(signer, signature, message);
            signature[0] ^= 1;
            Runnable start = () -> EVP_DigestVerifyInit(verifier, (EVP_PKEY_CTX) null, null, null, key);
            start.run();
            fails("EVP_DigestVerify", () -> Rules.same(0, Openssl.EVP_DigestVerify(verifier, signature, 64, message, 3)), () -> {
                start.run();
                EVP_DigestVerify(verifier, signature, message);
            });
        }
    }

    /** A wrong tag need not queue an error, so an earlier one must not be taken for it. */
    private static void ciphers() {
        byte[] key = new byte[32], nonce = new byte[12], out = new byte[32], exact = new byte[32];
        try (EVP_CIPHER_CTX context = EVP_CIPHER_CTX_new()) {
            EVP_DecryptInit_ex(context, EVP_aes_256_gcm(), null, key, nonce);
            Rules.same(3, EVP_DecryptUpdate(context, out, new byte[3]));
            EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, 16, new byte[16]);
            fails("EVP_DecryptFinal_ex", () -> Rules.same(0, Openssl.EVP_DecryptFinal_ex(context, out, new int[1])), () -> {
                Openssl.EVP_MD_fetch(null, "unknown", null);
                EVP_DecryptFinal_ex(context, out);
            });
        }
        Openssl.PKCS5_PBKDF2_HMAC("secret", 6, nonce, 12, 2, EVP_sha256(), 32, exact);
        PKCS5_PBKDF2_HMAC("secret", nonce, 2, EVP_sha256(), out);
        Rules.same(exact, out);
    }
}
