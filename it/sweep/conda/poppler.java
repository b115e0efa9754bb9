import static nativeports.poppler.Poppler.*;

import java.nio.file.Files;
import java.nio.file.Path;
import org.bytedeco.javacpp.PointerPointer;

/** Extracts the text of a page. The C API is in a second library, whose headers need another package. */
class Job {
    public static void main(String[] args) throws Exception {
        String pdf = """
                %PDF-1.4
                1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
                2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
                3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>> endobj
                4 0 obj <</Length 32>> stream
                BT /F 12 Tf 9 9 Td (Hello) Tj ET
                endstream endobj
                5 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj
                trailer <</Root 1 0 R>>
                """;
        Files.writeString(Path.of("/tmp/page.pdf"), pdf);
        var document = poppler_document_new_from_file("file:///tmp/page.pdf", (String) null, (PointerPointer<?>) null);
        Check.equal("Hello", poppler_page_get_text(poppler_document_get_page(document, 0)));
    }
}
