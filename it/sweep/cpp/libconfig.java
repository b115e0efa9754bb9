import java.nio.file.Files;
import java.nio.file.Path;
import nativeports.libconfig_dev.cpp.*;

/** Reads a file, and looks up a setting and the members of a list. */
class Job {
    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(
                Path.of(args[0], "port.cfg"), "name = \"Quay\"; ships = ({ title = \"Ada\"; crew = 7; });");
        try (Config config = new Config()) {
            config.readFile(file.toString());
            Check.equal("Quay", config.lookup("name").c_str());
            Setting ships = config.getRoot().get("ships");
            Check.equal(1, ships.getLength());
            String[] title = new String[1];
            int[] crew = new int[1];
            Check.that(ships.get(0).lookupValue("title", title), "it has a title");
            Check.that(ships.get(0).lookupValue("crew", crew), "it has a crew");
            Check.equal("Ada", title[0]);
            Check.equal(7, crew[0]);
        }
    }
}
