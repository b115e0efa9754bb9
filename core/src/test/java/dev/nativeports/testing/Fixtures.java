package dev.nativeports.testing;

import dev.nativeports.format.json.Json;
import dev.nativeports.goal.Settings;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortFolder;
import dev.nativeports.port.Request;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Hashes;
import dev.nativeports.toolchain.Services;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Model values for tests that start after resolution. */
public final class Fixtures {
    /** The checkout's own ports. */
    public static final Path PORTS = Path.of("..", "ports").toAbsolutePath().normalize();

    private Fixtures() {}

    public static Services services(Path cache) {
        return Services.of(Machine.real(), Triplet.host(), cache, new RecordingLog());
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
                name,
                triplet,
                "1.0",
                0,
                all,
                List.of(),
                "The " + name + " library",
                "MIT",
                null,
                List.of(),
                "test",
                files,
                List.of(),
                List.of("project", name),
                false,
                null);
    }

    public static LibraryNeed need(Path folder, Triplet triplet, String... features) {
        Portfile portfile = Json.read(folder.resolve(Portfile.FILE_NAME), Portfile.class);
        return new LibraryNeed(
                port(folder, triplet, features),
                portfile,
                portfile.minimum(),
                List.of(SourceKind.values()),
                null,
                null);
    }

    public static Settings settings(Path project, Path cache, Request... requests) {
        return new Settings(
                project,
                project.resolve("target"),
                List.of(requests),
                List.of(SourceKind.values()),
                List.of(),
                cache,
                Triplet.host(),
                Triplet.host(),
                List.of(),
                null,
                List.of(),
                false,
                List.of(),
                List.of(),
                List.of(),
                null,
                false,
                null,
                List.of(),
                false);
    }
}
