import java.util.List;
import nativeports.libzxing_dev.cpp.*;

/** Writes a barcode into an image, and reads it back. */
class Job {
    private static final int SIDE = 120;

    public static void main(String[] args) throws Exception {
        byte[] pixels = new byte[SIDE * SIDE];
        try (MultiFormatWriter writer = new MultiFormatWriter(BarcodeFormat.QRCode);
                BitMatrix code = writer.setMargin(10).encode("Berth 7", SIDE, SIDE)) {
            for (int i = 0; i < pixels.length; i++) {
                pixels[i] = (byte) (code.get(i % SIDE, i / SIDE) ? 0 : 255);
            }
        }
        try (ImageView image = new ImageView(pixels, SIDE, SIDE, ImageFormat.Lum)) {
            List<Result> found = Functions.ReadBarcodes(image);
            Check.equal(1, found.size());
            Check.equal("Berth 7", found.get(0).text());
            Check.equal(BarcodeFormat.QRCode, found.get(0).format());
        }
    }
}
