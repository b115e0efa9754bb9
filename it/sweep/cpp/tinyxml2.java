import java.nio.file.Files;
import java.nio.file.Path;
import nativeports.tinyxml2.cpp.*;

/** Loads a file, and looks up an element's text in two ways. */
class Job {
    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(Path.of(args[0], "book.xml"), "<book><title>Tides</title></book>");
        try (XMLDocument document = new XMLDocument()) {
            Check.equal(XMLError.XML_SUCCESS, document.LoadFile(file.toString()));
            XMLElement title = document.FirstChildElement("book").FirstChildElement("title");
            Check.equal("Tides", title.GetText());
            Check.equal("Tides", title.FirstChild().ToText().Value());
        }
    }
}
