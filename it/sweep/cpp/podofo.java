import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import nativeports.libpodofo_dev.cpp.*;

/** Draws a line of text on a new page, and loads the document again. */
class Job {
    public static void main(String[] args) throws Exception {
        Path file = Path.of(args[0], "notice.pdf");
        try (PdfStreamedDocument document = new PdfStreamedDocument(file.toString());
                PdfPainter painter = new PdfPainter()) {
            PdfPage page = document.CreatePage(PdfPage.CreateStandardPageSize(EPdfPageSize.ePdfPageSize_A4));
            painter.SetPage(page.asPdfCanvas());
            painter.SetFont(document.CreateFont("Helvetica"));
            painter.DrawText(50, 700, "All aboard");
            painter.FinishPage();
            document.Close();
        }
        Check.contains("/Helvetica", Files.readString(file, StandardCharsets.ISO_8859_1));
        try (PdfMemDocument document = new PdfMemDocument(file.toString())) {
            Check.equal(1, document.GetPageCount());
            Check.near(842, document.GetPage(0).GetPageSize().GetHeight(), 1);
        }
    }
}
