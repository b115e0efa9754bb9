import static nativeports.qpdf.Qpdf.*;

/** Encrypts a PDF, and opens it with the right password and with a wrong one. */
class Job {
    public static void main(String[] args) throws Exception {
        var writer = qpdf_init();
        qpdf_empty_pdf(writer);
        qpdf_init_write(writer, "/tmp/secret.pdf");
        qpdf_set_r6_encryption_parameters2(writer, "user", "owner", 1, 1, 1, 1, 1, 1, qpdf_r3p_full, 1);
        Check.equal(QPDF_SUCCESS, qpdf_write(writer));
        var reader = qpdf_init();
        Check.equal(QPDF_SUCCESS, qpdf_read(reader, "/tmp/secret.pdf", "user"));
        Check.equal(1, qpdf_is_encrypted(reader));
        Check.equal(QPDF_ERRORS, qpdf_read(qpdf_init(), "/tmp/secret.pdf", "wrong"));
    }
}
