import static nativeports.gdk_pixbuf.GdkPixbuf.*;

import org.bytedeco.javacpp.PointerPointer;

/** Saves and loads a TIFF. Its loader is a plugin, which is listed in a file that the package's install script writes. */
class Job {
    public static void main(String[] args) throws Exception {
        var image = gdk_pixbuf_new(GDK_COLORSPACE_RGB, 0, 8, 5, 3);
        gdk_pixbuf_fill(image, 0x11223300);
        Check.equal(1, gdk_pixbuf_save(image, "/tmp/image.tif", "tiff", (PointerPointer<?>) null, (Object) null));
        var back = gdk_pixbuf_new_from_file("/tmp/image.tif", (PointerPointer<?>) null);
        Check.equal((byte) 0x22, gdk_pixbuf_get_pixels(back).get(1));
    }
}
