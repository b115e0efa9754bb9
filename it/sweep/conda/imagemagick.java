import static nativeports.imagemagick.Imagemagick.*;

/** Dithers with a map from the configuration files, and converts to PNG and back. */
class Job {
    public static void main(String[] args) throws Exception {
        MagickWandGenesis();
        var wand = NewMagickWand();
        MagickSetSize(wand, 16, 8);
        Check.equal(MagickTrue, MagickReadImage(wand, "gradient:red-blue"));
        Check.equal(MagickTrue, MagickOrderedDitherImage(wand, "o4x4"));
        Check.equal(MagickTrue, MagickWriteImage(wand, "/tmp/gradient.png"));
        var back = NewMagickWand();
        MagickReadImage(back, "/tmp/gradient.png");
        Check.equal("PNG", MagickGetImageFormat(back));
        Check.equal(16L, MagickGetImageWidth(back));
    }
}
