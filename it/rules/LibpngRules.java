import static nativeports.libpng.LibpngApi.*;

import nativeports.libpng.Libpng;
import nativeports.libpng.Libpng.*;
import org.bytedeco.javacpp.BytePointer;

public class LibpngRules {
    public static void main(String[] args) {
        try (png_image c = new png_image().version(PNG_IMAGE_VERSION);
                png_image image = new png_image().version(PNG_IMAGE_VERSION);
                BytePointer text = new BytePointer("this is no PNG file")) {
            int code = Libpng.png_image_begin_read_from_memory(c, text, text.limit());
            Rules.fails("png_image_begin_read_from_memory", code, null, c.message(), () -> png_image_begin_read_from_memory(image, text));
        }
        try (png_image image = new png_image().version(PNG_IMAGE_VERSION).width(1).height(1).format(PNG_FORMAT_GRAY)) {
            long needed = png_image_write_to_memory(image, null, 0, new byte[1], 0, null);
            Rules.same(needed, png_image_write_to_memory(image, new byte[256], 0, new byte[1], 0, null));
        }
        try (png_error_ptr quiet = png_error_ptr.of((png, message) -> {})) {
            Rules.same(null, Libpng.png_create_read_struct("0.1", null, null, quiet));
            Rules.fails("png_create_read_struct", 0, null, null, () -> png_create_read_struct("0.1", null, null, quiet));
        }
        png_struct png = png_create_write_struct(PNG_LIBPNG_VER_STRING, null, null, null);
        png_info info = png_create_info_struct(png);
        png_set_IHDR(png, info, 3, 2, 8, PNG_COLOR_TYPE_RGB, 0, 0, 0);
        var header = png_get_IHDR(png, info);
        Rules.same(new int[] {3, 2, PNG_COLOR_TYPE_RGB}, new int[] {header.width(), header.height(), header.color_type()});
        png_destroy_write_struct(png, info);
        Rules.done();
    }
}
