import java.nio.file.Files;
import java.nio.file.Path;
import nativeports.libpoppler_cpp_dev.cpp.*;

/** Loads a document, and reads the text of its page. */
class Job {
    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(Path.of(args[0], "in.pdf"), """
                %PDF-1.4
                1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
                2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
                3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 200 100] /Contents 4 0 R
                  /Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >> >> endobj
                4 0 obj <</Length 35>> stream
                BT /F 12 Tf 20 50 Td (Tides) Tj ET
                endstream endobj
                trailer <</Root 1 0 R /Size 5>>
                """);
        try (document pdf = document.load_from_file(file.toString()).owned()) {
            Check.equal(1, pdf.pages());
            try (page first = pdf.create_page(0).owned()) {
                Check.contains("Tides", first.text().to_latin1());
            }
        }
    }
}
