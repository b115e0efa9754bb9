import static org.bytedeco.ffmpeg.global.avcodec.*;
import static org.bytedeco.ffmpeg.global.avformat.*;
import static org.bytedeco.ffmpeg.global.avutil.*;

import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** What {@link Ours} does, with JavaCPP's preset. */
class Preset {
    public static void main(String[] arguments) throws Exception {
        Rounds.run(arguments[0], () -> decode(arguments[1]).is(arguments[2]));
    }

    private static Luma decode(String path) {
        Luma luma = new Luma();
        AVFormatContext file = new AVFormatContext(null);
        if (avformat_open_input(file, path, null, null) < 0) {
            throw new IllegalStateException("could not open " + path);
        }
        AVCodecContext decoder = avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_H264));
        AVPacket packet = av_packet_alloc();
        AVFrame frame = av_frame_alloc();
        avcodec_parameters_to_context(decoder, file.streams(0).codecpar());
        avcodec_open2(decoder, null, (AVDictionary) null);
        for (boolean more = true; more; av_packet_unref(packet)) {
            more = av_read_frame(file, packet) == 0;
            avcodec_send_packet(decoder, more ? packet : null);
            while (avcodec_receive_frame(decoder, frame) == 0) {
                luma.add(frame.data(0), frame.linesize(0), frame.width(), frame.height());
            }
        }
        av_frame_free(frame);
        av_packet_free(packet);
        avcodec_free_context(decoder);
        avformat_close_input(file);
        return luma;
    }
}
