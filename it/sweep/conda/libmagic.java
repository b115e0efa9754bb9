import static java.nio.charset.StandardCharsets.UTF_8;
import static nativeports.libmagic.Libmagic.*;

/** Recognises a PDF by the compiled database. */
class Job {
    public static void main(String[] args) throws Exception {
        var magic = magic_open(MAGIC_MIME_TYPE);
        Check.equal(0, magic_load(magic, (String) null));
        Check.equal("application/pdf", magic_buffer(magic, "%PDF-1.4\n".getBytes(UTF_8), 9));
    }
}
