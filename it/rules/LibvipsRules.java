import static nativeports.libvips.LibvipsApi.*;

import nativeports.libvips.Libvips;
import nativeports.libvips.Libvips.*;
import org.bytedeco.javacpp.Pointer;

public class LibvipsRules {
    private static final Object END = null;

    public static void main(String[] args) {
        VIPS_INIT("rules");
        Rules.same(null, Libvips.vips_image_new_from_file("/missing/a.png", END));
        Rules.fails("vips_image_new_from_file", 0, null, vips_error_buffer_copy(), () -> vips_image_new_from_file("/missing/a.png", END));
        Rules.same("", vips_error_buffer());
        byte[] pixels = {1, 0, 2, 3};
        try (VipsImage image = vips_image_new_from_memory_copy(pixels, 2, 2, 1, VIPS_FORMAT_UCHAR);
                VipsImage doubled = vips_linear(image, new double[] {2}, new double[] {1}, END);
                VipsImage moved = vips_copy(image, "xoffset", -3, END);
                VipsImage copy = vips_image_new_memory()) {
            int code = Libvips.vips_crop(image, new VipsImage((Pointer) null), 5, 5, 1, 1, END);
            Rules.fails("vips_crop", code, null, vips_error_buffer_copy(), () -> vips_crop(image, 5, 5, 1, 1, END));
            Rules.same(7.0, vips_max(doubled, END));
            Rules.same(-3, vips_image_get_xoffset(moved));
            vips_image_write(image, copy);
            Rules.same(pixels, vips_image_write_to_memory(copy));
            Rules.same((byte) 'P', vips_pngsave_buffer(image, END)[1]);
            Rules.same(vips_foreign_find_save_buffer(".png"), vips_foreign_find_save_buffer(".png"));
            Rules.same(VIPS_INTERPRETATION_B_W, vips_image_guess_interpretation(image));
            Rules.same(2, vips_image_get_int(image, "width"));
            Rules.same("2", vips_image_get_as_string(image, "width"));
            Rules.owned(vips_flip(image, VIPS_DIRECTION_VERTICAL, END));
        }
        Rules.owned(vips_interpolate_new("bicubic"));
        Rules.borrowed(vips_interpolate_nearest_static());
        Rules.done();
    }
}
