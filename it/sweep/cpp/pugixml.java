import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import nativeports.libpugixml_dev.cpp.*;

/** Loads a file, and picks elements by an attribute, in a loop and with XPath. */
class Job {
    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(
                Path.of(args[0], "fleet.xml"), "<fleet><ship name='Ada' crew='0'/><ship name='Bea' crew='7'/></fleet>");
        try (xml_document document = new xml_document()) {
            Check.equal(
                    xml_parse_status.status_ok,
                    document.load_file(file.toString()).status());
            List<String> crewed = new ArrayList<>();
            for (xml_node ship : document.child("fleet").children("ship")) {
                if (ship.attribute("crew").as_int() > 0) {
                    crewed.add(ship.attribute("name").value());
                }
            }
            Check.equal(List.of("Bea"), crewed);
            for (xpath_node found : document.select_nodes("/fleet/ship[@crew > 0]")) {
                Check.equal("Bea", found.node().attribute("name").value());
            }
        }
    }
}
