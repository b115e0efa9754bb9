import static nativeports.liblzma.LiblzmaApi.*;

import nativeports.liblzma.Liblzma;
import nativeports.liblzma.Liblzma.*;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.SizeTPointer;

public class LiblzmaRules {
    public static void main(String[] args) {
        try (lzma_stream c = LZMA_STREAM_INIT();
                lzma_stream stream = LZMA_STREAM_INIT();
                BytePointer text = new BytePointer("this is no xz file");
                BytePointer out = new BytePointer(256)) {
            int code = Liblzma.lzma_easy_encoder(c, 99, LZMA_CHECK_CRC32);
            Rules.fails("lzma_easy_encoder", code, "LZMA_OPTIONS_ERROR", null, () -> lzma_easy_encoder(stream, 99, LZMA_CHECK_CRC32));
            for (lzma_stream each : new lzma_stream[] {c, stream}) {
                lzma_stream_decoder(each, 1 << 20, 0);
                each.next_in(text).avail_in(text.limit()).next_out(out).avail_out(256);
            }
            Rules.fails("lzma_code", Liblzma.lzma_code(c, Liblzma.LZMA_RUN), "LZMA_FORMAT_ERROR", null, () -> lzma_code(stream, LZMA_RUN));
            lzma_easy_encoder(stream, 0, LZMA_CHECK_CRC32);
            Rules.same(LZMA_STREAM_END, lzma_code(stream, LZMA_FINISH));
            Rules.same(stream.total_out(), lzma_get_progress(stream).progress_out());
            lzma_end(c);
            lzma_end(stream);
        }
        byte[] bytes = new byte[9];
        Rules.same(LZMA_STREAM_END, lzma_vli_encode(5, zero(), bytes, zero(), 9));
        int code = Liblzma.lzma_vli_encode(-1, zero(), bytes, zero(), 9);
        Rules.fails("lzma_vli_encode", code, "LZMA_PROG_ERROR", null, () -> lzma_vli_encode(-1, zero(), bytes, zero(), 9));
        Rules.same(LZMA_DICT_SIZE_DEFAULT, lzma_lzma_preset(6).dict_size());
        Rules.fails("lzma_lzma_preset", Liblzma.lzma_lzma_preset(new lzma_options_lzma(), 99), null, null, () -> lzma_lzma_preset(99));
        Rules.same(Liblzma.lzma_crc32(bytes, 9, 0), lzma_crc32(bytes, 0));
        try (lzma_index first = lzma_index_init(null).owned();
                lzma_index second = lzma_index_init(null).owned()) {
            lzma_index_cat(first, second, null);
            Rules.same(2L, lzma_index_stream_count(first));
        }
        Rules.notRun("an index that is NULL, which needs memory to run out");
        Rules.done();
    }

    private static SizeTPointer zero() {
        return new SizeTPointer(1).put(0);
    }
}
