import static java.nio.charset.StandardCharsets.UTF_8;
import static nativeports.librsvg.Librsvg.*;

import org.bytedeco.javacpp.PointerPointer;

/** Measures a text in a drawing, with the fonts that the package depends on. */
class Job {
    public static void main(String[] args) throws Exception {
        byte[] drawing =
                "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='50'><text id='t' y='30' font-size='20' font-family='DejaVu Sans'>Hello</text></svg>"
                        .getBytes(UTF_8);
        var handle = rsvg_handle_new_from_data(drawing, drawing.length, (PointerPointer<?>) null);
        var ink = new RsvgRectangle();
        Check.equal(1, rsvg_handle_get_geometry_for_element(handle, "#t", ink, new RsvgRectangle(), (PointerPointer<?>)
                null));
        Check.near(48, ink.width(), 3);
    }
}
