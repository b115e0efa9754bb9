import nativeports.libqpdf_dev.cpp.*;

/** Makes a document with one page, writes it, and counts the pages of the file. */
class Job {
    public static void main(String[] args) throws Exception {
        String file = args[0] + "/out.pdf";
        try (QPDF pdf = new QPDF()) {
            pdf.emptyPDF();
            QPDFObjectHandle page =
                    QPDFObjectHandle.parse("<< /Type /Page /MediaBox [0 0 200 100] /Resources << >> >>");
            page.replaceKey("/Contents", QPDFObjectHandle.newStream(pdf, "10 10 50 50 re f"));
            new QPDFPageDocumentHelper(pdf).addPage(new QPDFPageObjectHelper(pdf.makeIndirectObject(page)), true);
            try (QPDFWriter writer = new QPDFWriter(pdf, file)) {
                writer.write();
            }
        }
        try (QPDF pdf = new QPDF()) {
            pdf.processFile(file);
            Check.equal(1, pdf.getRoot().getKey("/Pages").getKey("/Count").getIntValueAsInt());
        }
    }
}
