import static nativeports.ffmpeg.FfmpegApi.*;

import java.nio.file.Files;
import java.nio.file.Path;
import nativeports.Errno;
import nativeports.ffmpeg.Ffmpeg;
import nativeports.ffmpeg.Ffmpeg.*;
import org.bytedeco.javacpp.Pointer;

public class FfmpegRules {
    public static void main(String[] args) throws Exception {
        av_log_set_level(AV_LOG_QUIET);
        int code = Ffmpeg.avformat_open_input(new AVFormatContext((Pointer) null), "/missing/a.pgm", null, (AVDictionary) null);
        Rules.fails("avformat_open_input", code, "ENOENT", text(code), () -> avformat_open_input("/missing/a.pgm", null, (AVDictionary) null));
        Rules.same(true, av_get_pix_fmt_string(new byte[99], 99, AV_PIX_FMT_GRAY8).startsWith("gray"));
        Rules.same(null, Ffmpeg.av_audio_fifo_alloc(Ffmpeg.AV_SAMPLE_FMT_NONE, 1, 1));
        Rules.fails("av_audio_fifo_alloc", 0, null, null, () -> av_audio_fifo_alloc(AV_SAMPLE_FMT_NONE, 1, 1));

        Path path = Files.writeString(Files.createTempFile("rules", ".pgm"), "P5 2 1 255 ab");
        try (AVFormatContext file = avformat_open_input(path.toString(), null, (AVDictionary) null);
                AVCodecContext decoder = avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_PGM));
                AVPacket packet = av_packet_alloc();
                AVFrame frame = av_frame_alloc()) {
            int missing = Ffmpeg.av_opt_set(decoder, "missing", "1", 0);
            Rules.fails("av_opt_set", missing, "AVERROR_OPTION_NOT_FOUND", text(missing), () -> av_opt_set(decoder, "missing", "1", 0));
            av_opt_set(decoder, "threads", "1", 0);
            Rules.same("1", av_opt_get(decoder, "threads", 0));
            Rules.same(1L, av_opt_get_int(decoder, "threads", 0));
            avcodec_open2(decoder, null, (AVDictionary) null);
            Rules.same(AVERROR(Errno.EAGAIN), avcodec_receive_frame(decoder, frame));
            int wrong = Ffmpeg.avcodec_send_frame(decoder, frame);
            Rules.fails("avcodec_send_frame", wrong, "EINVAL", text(wrong), () -> avcodec_send_frame(decoder, frame));
            Rules.same(0, av_read_frame(file, packet));
            avcodec_send_packet(decoder, packet);
            Rules.same(0, avcodec_receive_frame(decoder, frame));
            av_packet_unref(packet);
            Rules.same(AVERROR_EOF, av_read_frame(file, packet));
            Rules.owned(av_frame_clone(frame));
        } finally {
            Files.delete(path);
        }
        try (AVFormatContext output = avformat_alloc_output_context2(null, "null", (String) null)) {
            Rules.borrowed(avformat_new_stream(output, null));
            Rules.owned(output);
        }
        try (SwsContext first = sws_getContext(8, 8, AV_PIX_FMT_GRAY8, 4, 4, AV_PIX_FMT_GRAY8, SWS_POINT, null, null, (double[]) null)) {
            Rules.owned(sws_getCachedContext(first, 8, 8, AV_PIX_FMT_GRAY8, 2, 2, AV_PIX_FMT_GRAY8, SWS_POINT, null, null, (double[]) null));
        }
        Rules.done();
    }

    private static String text(int code) {
        byte[] text = new byte[AV_ERROR_MAX_STRING_SIZE];
        av_strerror(code, text);
        return new String(text).trim();
    }
}
