package dev.nativeports.author;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.port.Request;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the features of a port that change nothing when they are enabled. */
public final class IneffectiveFeatures {

    private final Function<Request, InstalledPort> installer;

    /**
     * @param installer gives the port of one request, installed
     */
    public IneffectiveFeatures(Function<Request, InstalledPort> installer) {
        this.installer = installer;
    }

    /** Why the feature has no effect with any of the sources that work here; empty if it has one, or if that cannot be told. */
    public Optional<String> idleness(Request request, String feature, InstalledPort tried, List<SourceKind> working) {
        Path folder = tried.need().port().folder().path();
        JsonValue portfile = Json.tree(tried.need().port().portfile());
        Manifest.Feature declared =
                Objects.requireNonNull(ManifestReader.portIn(folder).features().get(feature));
        if (!declared.dependencies().isEmpty()
                || Stream.of("probe", "bindings")
                        .anyMatch(
                                section -> JsonPaths.select(portfile, section + ".features." + feature + ".*").stream()
                                        .anyMatch(field -> !field.isArray()
                                                || !field.items().isEmpty()))) {
            return Optional.empty();
        }
        List<SourceKind> heeding = JsonPaths.select(portfile, "sources").stream()
                .flatMap(section -> section.members().entrySet().stream())
                .filter(source -> mentions(source.getValue(), feature))
                .map(source -> new SourceKind(source.getKey()))
                .toList();
        if (heeding.isEmpty()) {
            return Optional.of("it has no dependencies, and the portfile gives it no meaning");
        }
        List<String> others = request.features().stream()
                .filter(other -> !other.equals(feature))
                .toList();
        List<String> with = Stream.concat(others.stream(), Stream.of(feature)).toList();
        for (SourceKind source : heeding) {
            if (!working.contains(source)) {
                return Optional.empty();
            }
            InstalledPort without = installer.apply(request.onlyFrom(source).having(others));
            // A default feature cannot be left out by a request.
            if (without.need().port().features().contains(feature)
                    || !content(without)
                            .equals(content(
                                    installer.apply(request.onlyFrom(source).having(with))))) {
                return Optional.empty();
            }
        }
        return Optional.of("the files from " + SourceKind.join(heeding) + " are the same with and without it");
    }

    private static boolean mentions(JsonValue entries, String feature) {
        Stream<String> conditions =
                JsonPaths.select(entries, "*.optionsWhen").stream().flatMap(when -> when.members().keySet().stream());
        return Stream.concat(
                        conditions,
                        Stream.of("*.feature", "*.packages.*.feature")
                                .flatMap(path -> JsonPaths.texts(entries, path).stream())
                                .map(name -> "feature:" + name))
                .anyMatch(condition -> condition.replace("!", "").equals("feature:" + feature));
    }

    private static Map<String, String> content(InstalledPort port) {
        Path prefix = Objects.requireNonNull(port.installation()).prefix();
        return Io.get("list " + prefix, () -> Trees.files(prefix)).stream()
                .filter(Files::isRegularFile)
                .collect(Collectors.toMap(file -> Trees.relative(prefix, file), Hashes::sha256));
    }
}
