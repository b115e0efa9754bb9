import static nativeports.pango.Pango.*;

/** Shapes text with the fonts that the package depends on. */
class Job {
    public static void main(String[] args) throws Exception {
        var layout = pango_layout_new(pango_font_map_create_context(pango_cairo_font_map_get_default()));
        pango_layout_set_font_description(layout, pango_font_description_from_string("DejaVu Sans 20"));
        pango_layout_set_text(layout, "Hello", -1);
        int[] width = {0};
        pango_layout_get_pixel_size(layout, width, new int[1]);
        Check.equal(0, pango_layout_get_unknown_glyphs_count(layout));
        Check.near(68, width[0], 3);
    }
}
