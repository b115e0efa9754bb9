import java.util.zip.Adler32;
import org.bytedeco.javacpp.BytePointer;

/** The checksum of a video's brightness, as ffmpeg's crc format computes it. */
final class Luma {
    private final Adler32 sum = new Adler32();

    void add(BytePointer plane, int stride, int width, int height) {
        byte[] bytes = new byte[stride * (height - 1) + width];
        plane.get(bytes);
        for (int row = 0; row < height; row++) {
            sum.update(bytes, row * stride, width);
        }
    }

    boolean is(String expected) {
        return sum.getValue() == Long.decode(expected);
    }
}
