import java.awt.image.BufferedImage;
import java.io.File;
import java.util.HashMap;
import java.util.Map;
import javax.imageio.ImageIO;
import nativeports.libexiv2_dev.cpp.*;

/** Gives a picture an Exif tag, and lists the tags of the file. */
class Job {
    public static void main(String[] args) throws Exception {
        File file = new File(args[0], "black.jpg");
        ImageIO.write(new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB), "jpg", file);
        try (Image image = ImageFactory.open(file.getPath())) {
            image.exifData().get("Exif.Image.Model").setValue("Pinhole");
            image.writeMetadata();
        }
        try (Image image = ImageFactory.open(file.getPath())) {
            image.readMetadata();
            Map<String, String> tags = new HashMap<>();
            for (Exifdatum tag : image.exifData()) {
                tags.put(tag.key(), tag.value().toString());
            }
            Check.equal(Map.of("Exif.Image.Model", "Pinhole"), tags);
        }
    }
}
