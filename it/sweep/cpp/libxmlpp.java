import java.nio.file.Files;
import java.nio.file.Path;
import nativeports.libxml_2_6_dev.cpp.*;

/** Parses a file into a tree, and walks it. */
class Job {
    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(Path.of(args[0], "fleet.xml"), "<fleet><ship name='Ada'>ferry</ship></fleet>");
        try (DomParser parser = new DomParser()) {
            parser.parse_file(file.toString());
            Element root = parser.get_document().get_root_node();
            Check.equal("fleet", root.get_name());
            Element ship = Element.dynamicCast(root.get_children().get(0));
            Check.equal("Ada", ship.get_attribute_value("name"));
            Check.equal("ferry", ship.get_child_text().get_content());
        }
    }
}
