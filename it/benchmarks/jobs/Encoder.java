import org.bytedeco.ffmpeg.ffmpeg;
import org.bytedeco.javacpp.Loader;

/** Prints the path of the preset's ffmpeg program, which makes the video and its checksum. */
class Encoder {
    public static void main(String[] arguments) {
        System.out.println(Loader.load(ffmpeg.class));
    }
}
