package dev.nativeports.goal;

import dev.nativeports.author.AvailablePorts;
import dev.nativeports.author.Lint;
import dev.nativeports.author.NewPort;
import dev.nativeports.author.NewPortOptions;
import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.Request;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.select.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The ports that an author works on: those in {@code ports/} and the overlays, or the one in the current folder. */
public final class AuthorPorts implements AvailablePorts {
    private final Context context;
    private final Settings settings;
    private final List<Path> overlays;

    public AuthorPorts(Context context) {
        this.context = context;
        settings = context.settings();
        overlays = Stream.of(
                        settings.overlayPorts().stream(),
                        Stream.of(portsFolder()).filter(Files::isDirectory),
                        Stream.of(settings.baseDir()).filter(here -> Files.exists(here.resolve(Portfile.FILE_NAME))))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    public void create(NewPortOptions hints) {
        String name = new NewPort(context.services(), context.transport(), settings, this)
                .write(hints, portsFolder())
                .toFile()
                .getName();
        context.log()
                .info("Next: run the goals lint and test-port with -Dnativeports.port=" + name
                        + ", and use the port with -Dnativeports.overlayPorts=ports");
    }

    /** Checks the ports named, or all of them, and fails with every finding. */
    public void lint(List<Request> requests) {
        Map<String, Path> local = folders();
        List<Request> chosen = orAll(requests);
        List<String> findings = new ArrayList<>();
        Lint lint = new Lint(settings.baseDir(), this);
        for (Request request : chosen) {
            Path folder = local.get(request.name());
            if (folder == null) {
                throw new PortException(
                                ErrorKind.INVALID_REQUEST,
                                "there is no port " + request.name() + " in "
                                        + (overlays.isEmpty() ? List.of(portsFolder()) : overlays))
                        .hint(Nearest.to(request.name(), local.keySet())
                                .map(near -> "did you mean " + near + "?")
                                .orElse("name its folder with -Dnativeports.overlayPorts=FOLDER"));
            }
            findings.addAll(lint.check(folder));
        }
        if (!findings.isEmpty()) {
            throw new PortException(
                            ErrorKind.INVALID_MANIFEST,
                            count(findings.size(), "finding") + " in " + count(chosen.size(), "port"))
                    .evidence(findings);
        }
        context.log().info("no findings in " + count(chosen.size(), "port"));
    }

    @Override
    public PortGraph resolve(Request request) {
        return new Pipeline(with(List.of(request), settings.buildDir())).resolve();
    }

    @Override
    public List<InstalledPort> install(List<Request> requests) {
        return new Pipeline(with(requests, settings.buildDir())).install().ports();
    }

    List<Request> orAll(List<Request> requests) {
        List<Request> chosen = requests.isEmpty()
                ? folders().keySet().stream().map(Request::of).toList()
                : requests;
        if (chosen.isEmpty()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "there are no ports in " + portsFolder())
                    .hint(
                            "write one with nativeports:new, or name their folder with -Dnativeports.overlayPorts=FOLDER");
        }
        return chosen;
    }

    /** The context of a build that asks for these ports and sees the author's. The project's lock file does not bind it. */
    Context with(List<Request> requests, Path buildDir) {
        return new Context(
                new Settings(
                        settings.baseDir(),
                        buildDir,
                        requests,
                        settings.sources(),
                        settings.searchPaths(),
                        settings.cache(),
                        settings.triplet(),
                        settings.hostTriplet(),
                        overlays,
                        settings.defaultRegistry(),
                        settings.registries(),
                        false,
                        List.of(),
                        settings.acceptLicenses(),
                        settings.bundle(),
                        settings.binaryCache(),
                        settings.binaryCachePush(),
                        settings.mirror(),
                        settings.symbolCeilings(),
                        settings.offline()),
                context.services(),
                context.transport());
    }

    private Path portsFolder() {
        return settings.baseDir().resolve("ports");
    }

    /** Each port's folder, by name. */
    private Map<String, Path> folders() {
        Map<String, Path> folders = new TreeMap<>();
        for (Path overlay : overlays) {
            (isPort(overlay) ? List.of(overlay) : context.machine().list(overlay))
                    .stream()
                            .filter(AuthorPorts::isPort)
                            .forEach(folder -> folders.putIfAbsent(
                                    folder.equals(overlay)
                                            ? statedName(folder)
                                            : folder.toFile().getName(),
                                    folder));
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

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
