import static nativeports.libvips.Libvips.*;

import java.util.Arrays;
import java.util.List;

/** Saves an image as PNG and as JPEG XL, and reads both back. */
class Job {
    public static void main(String[] args) throws Exception {
        Check.equal(0, vips_init("job"));
        byte[] pixels = new byte[64 * 64];
        Arrays.fill(pixels, (byte) 77);
        var image = vips_image_new_from_memory_copy(pixels, pixels.length, 64, 64, 1, VIPS_FORMAT_UCHAR);
        for (String file : List.of("/tmp/grey.png", "/tmp/grey.jxl")) {
            Check.equal(0, vips_image_write_to_file(image, file, (Object) null));
            double[] mean = {0};
            vips_avg(vips_image_new_from_file(file, (Object) null), mean, (Object) null);
            Check.near(77, mean[0], 1.5);
        }
    }
}
