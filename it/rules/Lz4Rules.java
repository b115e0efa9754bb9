import static nativeports.lz4.Lz4Api.*;

import java.nio.ByteBuffer;
import nativeports.lz4.Lz4;
import nativeports.lz4.Lz4.*;

public class Lz4Rules {
    public static void main(String[] args) {
        byte[] plain = "to and fro, ".repeat(100).getBytes(), small = new byte[2], back = new byte[plain.length];
        int code = Lz4.LZ4_compress_default(plain, small, plain.length, 2);
        Rules.fails("LZ4_compress_default", code, null, null, () -> LZ4_compress_default(plain, small));
        code = Lz4.LZ4_decompress_safe(plain, small, plain.length, 2);
        Rules.fails("LZ4_decompress_safe", code, null, null, () -> LZ4_decompress_safe(plain, small));
        long error = Lz4.LZ4F_compressFrame(small, 2, plain, plain.length, null);
        Rules.fails("LZ4F_compressFrame", error, null, Lz4.LZ4F_getErrorName(error), () -> LZ4F_compressFrame(small, plain, null));
        Rules.same(null, Lz4.LZ4_initStream(null, 0));
        Rules.fails("LZ4_initStream", 0, null, null, () -> LZ4_initStream(null, 0));

        byte[] frame = new byte[(int) LZ4F_compressFrameBound(plain.length, null)];
        long size = LZ4F_compressFrame(frame, plain, null);
        try (LZ4F_dctx context = LZ4F_createDecompressionContext(LZ4F_VERSION)) {
            var step = LZ4F_decompress(context, back, ByteBuffer.wrap(frame, 0, (int) size), null);
            Rules.same(new long[] {0, plain.length, size}, new long[] {step.result(), step.dstSizePtr(), step.srcSizePtr()});
            Rules.same(plain, back);
        }
        Rules.owned(LZ4F_createCompressionContext(LZ4F_VERSION));
        Rules.owned(LZ4_createStream());
        Rules.done();
    }
}
