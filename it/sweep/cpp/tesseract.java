import java.util.Arrays;
import nativeports.tesseract.cpp.*;

/** Reads the word HIT, drawn in bars, with the English model. */
class Job {
    public static void main(String[] args) throws Exception {
        int width = 260;
        int height = 100;
        byte[] page = new byte[width * height];
        Arrays.fill(page, (byte) 255);
        int[][] bars = {
            {40, 30, 6, 40}, {66, 30, 6, 40}, {40, 46, 32, 6}, {84, 30, 6, 40}, {98, 30, 34, 6}, {112, 30, 6, 40}
        };
        for (int[] bar : bars) {
            for (int y = bar[1]; y < bar[1] + bar[3]; y++) {
                Arrays.fill(page, y * width + bar[0], y * width + bar[0] + bar[2], (byte) 0);
            }
        }
        try (TessBaseAPI reader = new TessBaseAPI()) {
            Check.equal(0, reader.Init((String) null, "eng"));
            reader.SetImage(page, width, height, 1, width);
            Check.equal("HIT", reader.GetUTF8Text().getString().strip());
            reader.End();
        }
    }
}
