import java.nio.file.*;
import nativeports.libtinyxml_dev.cpp.*;

/** Loads a list from a file, and walks its elements. */
class Job {
    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(
                Path.of(args[0], "chores.xml"),
                "<Chores><Chore rank='1'>Scrub the deck</Chore><Chore rank='2'>Mend the sail</Chore></Chores>");
        try (TiXmlDocument document = new TiXmlDocument(file.toString())) {
            Check.that(document.LoadFile(), "the file loads");
            TiXmlElement second =
                    document.RootElement().FirstChildElement("Chore").NextSiblingElement();
            Check.equal("Mend the sail", second.GetText());
            Check.equal("2", second.Attribute("rank"));
            Check.equal(null, second.NextSiblingElement());
        }
    }
}
