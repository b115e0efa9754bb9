package dev.nativeports.author;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.port.Request;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.process.Machine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The ports that an author works on: those in {@code ports/} and the overlays, or the one in the current folder. */
public final class AuthorPorts {

    private final Path baseDir;
    private final List<Path> overlayPorts;
    private final Machine machine;

    public AuthorPorts(Path baseDir, List<Path> overlayPorts, Machine machine) {
        this.baseDir = baseDir;
        this.overlayPorts = overlayPorts;
        this.machine = machine;
    }

    /** Where a new port goes. */
    public Path portsFolder() {
        return baseDir.resolve("ports");
    }

    /** The overlays of a build that is to see these ports. */
    public List<Path> overlays() {
        return Stream.of(
                        overlayPorts.stream(),
                        Stream.of(portsFolder()).filter(Files::isDirectory),
                        Stream.of(baseDir).filter(here -> Files.exists(here.resolve(Portfile.FILE_NAME))))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    public List<Request> all() {
        return folders().keySet().stream().map(Request::of).toList();
    }

    public boolean has(String name) {
        return folders().containsKey(name);
    }

    /** The requests, or one for each port when there are none. */
    public List<Request> orAll(List<Request> requests) {
        List<Request> chosen = requests.isEmpty() ? all() : requests;
        if (chosen.isEmpty()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "there are no ports in " + portsFolder())
                    .hint(
                            "write one with ",
                            Hint.goal("new"),
                            ", or name their folder with ",
                            Hint.option("overlayPorts", "FOLDER"));
        }
        return chosen;
    }

    /** The folder of each port named. */
    public List<Path> folders(List<Request> requests) {
        Map<String, Path> known = folders();
        List<Path> folders = new ArrayList<>();
        for (Request request : requests) {
            Path folder = known.get(request.name());
            if (folder == null) {
                List<Path> places = overlays().isEmpty() ? List.of(portsFolder()) : overlays();
                throw new PortException(
                                ErrorKind.INVALID_REQUEST, "there is no port " + request.name() + " in " + places)
                        .hint(Nearest.hint(request.name(), known.keySet())
                                .map(Message::of)
                                .orElse(Message.of("name its folder with ", Hint.option("overlayPorts", "FOLDER"))));
            }
            folders.add(folder);
        }
        return folders;
    }

    private Map<String, Path> folders() {
        Map<String, Path> folders = new TreeMap<>();
        for (Path overlay : overlays()) {
            if (isPort(overlay)) {
                folders.putIfAbsent(statedName(overlay), overlay);
            } else {
                machine.list(overlay).stream()
                        .filter(AuthorPorts::isPort)
                        .forEach(folder -> folders.putIfAbsent(folder.toFile().getName(), folder));
            }
        }
        return folders;
    }

    private static String statedName(Path folder) {
        try {
            return Json.tree(folder.resolve(Manifest.FILE_NAME)).require("name").string();
        } catch (PortException e) {
            // Lint has more to say about the file.
            return folder.toFile().getName();
        }
    }

    private static boolean isPort(Path folder) {
        return Files.exists(folder.resolve(Manifest.FILE_NAME)) || Files.exists(folder.resolve(Portfile.FILE_NAME));
    }
}
