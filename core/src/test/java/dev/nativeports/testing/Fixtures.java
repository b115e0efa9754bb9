package dev.nativeports.testing;

import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortFolder;
import dev.nativeports.port.PortId;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.source.Sources;
import dev.nativeports.store.Hashes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Model values for tests that start after resolution. */
public final class Fixtures {
    /** The checkout's own ports. */
    public static final Path PORTS = Path.of("..", "ports").toAbsolutePath().normalize();

    public static final String NO_CORPUS =
            "no -Dnativeports.conformance=FOLDER names the corpus of real vcpkg manifests and plans";

    private Fixtures() {}

    public static Commands commands() {
        return new Commands(Machine.real(), new RecordingLog());
    }

    /** Every kind of fallback. */
    public static Sources sources() {
        return new TestBuild(Path.of("target")).wiring().parts().sources();
    }

    /** The port in a folder, which is named after it. */
    public static Port port(Path folder, Triplet triplet, String... features) {
        String name = folder.getFileName().toString();
        PortFolder files = new PortFolder() {
            @Override
            public Path path() {
                return folder;
            }

            @Override
            public String contentHash() {
                return Hashes.sha256(folder.resolve(Portfile.FILE_NAME));
            }
        };
        List<String> all = Stream.concat(Stream.of("core"), Stream.of(features)).toList();
        return new Port(
                new PortId(name, triplet),
                new Version("1.0", 0),
                all,
                List.of(),
                new Port.About("The " + name + " library", "MIT", null, Map.of()),
                files);
    }

    public static LibraryNeed need(Path folder, Triplet triplet, String... features) {
        Port port = port(folder, triplet, features);
        Portfile portfile = sources().portfile(port);
        return new LibraryNeed(port, portfile, portfile.minimum(), sources().kinds(), null, null);
    }
}
