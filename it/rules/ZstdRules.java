import static nativeports.zstd.ZstdApi.*;

import nativeports.zstd.Zstd;

public class ZstdRules {
    public static void main(String[] args) {
        byte[] plain = "to and fro, ".repeat(100).getBytes();
        byte[] small = new byte[4];
        long status = Zstd.ZSTD_compress(small, small.length, plain, plain.length, 3);
        Rules.fails("ZSTD_compress", Zstd.ZSTD_getErrorCode(status), "ZSTD_error_dstSize_tooSmall", Zstd.ZSTD_getErrorName(status), () -> ZSTD_compress(small, plain, 3));
        Rules.fails("ZSTD_getFrameContentSize", Zstd.ZSTD_getFrameContentSize(plain, plain.length), "ZSTD_CONTENTSIZE_ERROR", null, () -> ZSTD_getFrameContentSize(plain));
        byte[] damaged = {0x37, (byte) 0xA4, 0x30, (byte) 0xEC, 1, 0, 0, 0, -1, -1, -1, -1};
        Rules.same(null, Zstd.ZSTD_createDDict(damaged, damaged.length));
        Rules.fails("ZSTD_createDDict", 0, null, null, () -> ZSTD_createDDict(damaged));

        byte[] exact = new byte[200];
        byte[] packed = new byte[200];
        Rules.same(Zstd.ZSTD_compress(exact, exact.length, plain, plain.length, 3), ZSTD_compress(packed, plain, 3));
        Rules.same(exact, packed);
        Rules.owned(ZSTD_createCStream());
        Rules.owned(ZSTD_createCDict(plain, 3));
        Rules.done();
    }
}
