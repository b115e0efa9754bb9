import static nativeports.zlib.ZlibApi.*;

import java.nio.file.Files;
import java.nio.file.Path;
import nativeports.Errno;
import nativeports.zlib.Zlib;
import nativeports.zlib.Zlib.*;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.CLongPointer;

public class ZlibRules {
    public static void main(String[] args) throws Exception {
        byte[] junk = "no stream".getBytes();
        int code = Zlib.uncompress(new byte[9], new CLongPointer(1).put(9), junk, junk.length);
        Rules.fails("uncompress", code, "Z_DATA_ERROR", Zlib.zError(code), () -> uncompress(new byte[9], junk));
        code = Zlib.deflateInit(new z_stream(), 77);
        Rules.fails("deflateInit", code, "Z_STREAM_ERROR", Zlib.zError(code), () -> deflateInit(new z_stream(), 77));
        z_stream stream = new z_stream();
        inflateInit(stream);
        Rules.same(Z_BUF_ERROR, inflate(stream.next_out(new BytePointer(9)).avail_out(9), 0));
        code = Zlib.inflate(stream.next_in(new BytePointer(junk)).avail_in(junk.length), 0);
        Rules.fails("inflate", code, "Z_DATA_ERROR", stream.msg(), () -> inflate(stream, 0));
        inflateEnd(stream);

        Zlib.gzopen("/missing/a.gz", "r");
        Rules.fails("gzopen", Errno.get(), "ENOENT", Errno.text(Errno.ENOENT), () -> gzopen("/missing/a.gz", "r"));
        // One good byte and then a bad block, since zlib 1.3.2 takes earlier damage for a file that is not compressed.
        byte[] damaged = {0x1f, (byte) 0x8b, 8, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, -2, -1, 'A', 7, 0, 0, 0};
        Path file = Files.write(Path.of("damaged.gz"), damaged);
        try (gzFile in = gzopen(file.toString(), "r")) {
            Zlib.gzread(in, new byte[4], 4);
            code = Zlib.gzread(in, new byte[4], 4);
            Rules.fails("gzread", code, null, Zlib.gzerror(in, new int[1]), () -> gzread(in, new byte[4]));
            Rules.fails("gzwrite", Zlib.gzwrite(in, junk, junk.length), null, null, () -> gzwrite(in, junk));
        }
        Rules.owned(gzopen(file.toString(), "r"));
        Rules.same(Zlib.crc32(0, junk, junk.length), crc32(0, junk));
        Rules.done();
    }
}
