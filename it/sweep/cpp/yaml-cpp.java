import java.nio.file.Files;
import java.nio.file.Path;
import nativeports.yaml_cpp.cpp.*;

/** Loads a configuration file, reads it, changes it and writes it. */
class Job {
    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(Path.of(args[0], "config.yaml"), "user: ada\nport: 8080\n");
        try (Node config = Functions.LoadFile(file.toString())) {
            Check.that(!config.get("visits").IsDefined(), "a key is missing");
            Check.equal("ada", config.get("user").as_string());
            Check.equal(8080, config.get("port").as_int());
            config.get("visits").assign(1);
            Check.equal("user: ada\nport: 8080\nvisits: 1", config.toString());
        }
    }
}
