import static nativeports.ffmpeg.FfmpegApi.*;

import nativeports.ffmpeg.Ffmpeg.*;

/** Decodes a video. The arguments are the rounds, the file and its checksum. */
class Ours {
    public static void main(String[] arguments) throws Exception {
        Rounds.run(arguments[0], () -> decode(arguments[1]).is(arguments[2]));
    }

    private static Luma decode(String path) {
        Luma luma = new Luma();
        try (AVFormatContext file = avformat_open_input(path, null, (AVDictionary) null);
                AVCodecContext decoder = avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_H264));
                AVPacket packet = av_packet_alloc();
                AVFrame frame = av_frame_alloc()) {
            avcodec_parameters_to_context(decoder, file.streams(0).codecpar());
            avcodec_open2(decoder, null, (AVDictionary) null);
            for (boolean more = true; more; av_packet_unref(packet)) {
                more = av_read_frame(file, packet) == 0;
                avcodec_send_packet(decoder, more ? packet : null);
                while (avcodec_receive_frame(decoder, frame) == 0) {
                    luma.add(frame.data(0), frame.linesize(0), frame.width(), frame.height());
                }
            }
        }
        return luma;
    }
}
