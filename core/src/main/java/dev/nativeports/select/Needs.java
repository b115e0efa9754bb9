package dev.nativeports.select;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.goal.Context;
import dev.nativeports.goal.Settings;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.port.Port;
import dev.nativeports.port.Request;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins a resolved port with its portfile and the project's requests for it. */
public final class Needs {
    private Needs() {}

    public static boolean hasPortfile(Port port) {
        return Files.isRegularFile(port.folder().path().resolve(Portfile.FILE_NAME));
    }

    public static LibraryNeed of(Port port, Context context) {
        Path file = port.folder().path().resolve(Portfile.FILE_NAME);
        if (file.getFileSystem().equals(FileSystems.getDefault())) {
            context.machine().watch(file);
        }
        if (!hasPortfile(port)) {
            throw new PortException(
                            ErrorKind.NO_PORTFILE,
                            port.name() + " has no " + Portfile.FILE_NAME + ", so it can be resolved but not installed")
                    .evidence("needed by " + String.join(" → ", port.chain()))
                    .evidence("from " + port.registry())
                    .hint("write one with: mvn nativeports:new -Dnativeports.port=" + port.name()
                            + " -Dnativeports.pkgConfig=NAME -Dnativeports.headers=HEADER")
                    .hint("then use it with -Dnativeports.overlayPorts=ports");
        }
        Portfile portfile = Json.read(file, Portfile.class);
        Settings settings = context.settings();
        List<Request> requests = settings.requests().stream()
                .filter(request ->
                        request.name().equals(port.name()) && port.triplet().equals(settings.triplet()))
                .toList();
        List<SourceKind> sources =
                single(port, requests, "sources", request -> request.sources().isEmpty() ? null : request.sources());
        return new LibraryNeed(
                port,
                portfile,
                Stream.concat(port.minimums().stream(), Stream.ofNullable(portfile.minimum()))
                        .filter(minimum -> !LibraryVersions.parts(minimum).isEmpty())
                        .max(LibraryVersions::compare)
                        .orElse(null),
                sources == null ? settings.sources() : sources,
                single(port, requests, "linkage", Request::linkage),
                single(port, requests, "root", Request::root));
    }

    private interface Field<T> {
        @Nullable
        T of(Request request);
    }

    private static <T> @Nullable T single(Port port, List<Request> requests, String name, Field<T> field) {
        List<T> values = requests.stream()
                .flatMap(request -> Stream.ofNullable(field.of(request)))
                .distinct()
                .toList();
        if (values.size() > 1) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            port.name() + " is requested more than once, with different <" + name + ">")
                    .evidence(values.stream().map(String::valueOf).toList())
                    .hint("keep one");
        }
        return values.isEmpty() ? null : values.get(0);
    }
}
