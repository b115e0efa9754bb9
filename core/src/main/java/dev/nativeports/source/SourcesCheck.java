package dev.nativeports.source;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.json.ShapeCheck;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.FieldRule;
import dev.nativeports.port.portfile.PortDeclarations;
import dev.nativeports.port.portfile.PortfileRules;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.port.portfile.TextRule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the entries of a portfile's sources: all of them for {@code lint}, and each that the installer is about to use. */
public final class SourcesCheck {
    private static final List<FieldRule> OF_EVERY_ENTRY = List.of(
            TextRule.oneOf("dynamic", "static").requiredAt("linkages.*"),
            PortfileRules.VERSION.advisedAt("version", "driver"),
            TextRule.matching("[0-9]+[.][0-9]+", "a version such as 2.17").advisedAt("glibc"));

    private SourcesCheck() {}

    /** The rules of every source, by their paths from the top of the portfile. */
    public static List<FieldRule> rules(Sources sources) {
        return sources.all().stream()
                .flatMap(source -> rules(source).map(rule -> rule.below(path(source))))
                .toList();
    }

    /** Reports every fault and mistake, in the entries of other platforms too. */
    public static void lint(Sources sources, JsonValue portfile, PortDeclarations port, Findings findings) {
        JsonPaths.select(portfile, "sources").forEach(section -> shape(sources, section, findings));
        allowedSources(sources, portfile, findings);
        for (JsonValue allowed : JsonPaths.strings(portfile, "allowedSources.*")) {
            if (JsonPaths.texts(portfile, "allowedSources.*").size() == 1
                    && sources.keys().contains(allowed.string())
                    && !JsonPaths.has(portfile, "sources." + allowed.string())) {
                findings.at(allowed, "the port has no entry for the one source that it allows")
                        .hint("add one under \"sources\"");
            }
        }
        EntryConsistencyCheck consistency = new EntryConsistencyCheck(
                port, JsonPaths.texts(portfile, "minimum").stream().findFirst().orElse(null), findings);
        for (Source<?> source : sources.all()) {
            for (JsonValue entry : JsonPaths.select(portfile, path(source))) {
                if (entry.isObject()) {
                    rules(source).forEach(rule -> rule.check(entry, findings));
                    source.check(entry, findings);
                    source.checkConsistency(entry, consistency);
                    consistency.onAnyEntry(entry);
                }
            }
        }
    }

    /** A misspelt or empty list must not pass for one that allows nothing, or everything. */
    static void allowedSources(Sources sources, JsonValue portfile, Findings findings) {
        JsonPaths.select(portfile, "allowedSources").stream()
                .filter(list -> list.isArray() && list.items().isEmpty())
                .forEach(list ->
                        findings.at(list, "it allows no source").hint("name one, or remove the key to allow all"));
        for (JsonValue word : JsonPaths.strings(portfile, "allowedSources.*")) {
            findings.requireAmong(
                    word,
                    word.string(),
                    sources.kinds().stream().map(SourceKind::id).toList(),
                    "a source");
        }
    }

    /** What only the author can tell: whether a patch mends the library, or only its build. */
    public static List<Message> questions(JsonValue portfile) {
        Findings questions = new Findings();
        if (!JsonPaths.has(portfile, "allowedSources")) {
            JsonPaths.members(JsonPaths.select(portfile, "sources").stream()
                            .findFirst()
                            .orElse(portfile))
                    .forEach(
                            (source, entries) -> JsonPaths.select(entries, "*.patches.*").stream()
                                    .limit(1)
                                    .forEach(
                                            patch -> questions
                                                    .at(
                                                            patch,
                                                            "does this patch fix the library? A copy from the machine or another source would lack it, and still be used")
                                                    .hint(
                                                            "if so, add \"allowedSources\": [\"" + source
                                                                    + "\"]; if it only helps the build, list every source there that may serve")));
        }
        return questions.messages();
    }

    /** Refuses an entry whose values must not reach a command line, a path or the network. */
    static void require(Source<?> source, JsonValue entry, String port) {
        Findings findings = new Findings();
        rules(source).filter(FieldRule::required).forEach(rule -> rule.check(entry, findings));
        source.check(entry, findings);
        if (!findings.messages().isEmpty()) {
            throw invalid(port).evidence(findings.messages());
        }
    }

    /** The failure for a fault that shows only while an entry is installed. */
    public static PortException invalid(String port) {
        return new PortException(
                ErrorKind.INVALID_MANIFEST, "the sources in the portfile of " + port + " are not valid");
    }

    /** The existing path that a field names below a folder, or the folder itself when the field is absent. */
    public static Path below(Path folder, String port, String field, @Nullable String relative) {
        if (relative == null) {
            return folder;
        }
        if (!PortfileRules.RELATIVE_PATH.accepts(relative) || relative.contains("\0")) {
            throw invalid(port)
                    .evidence(field + " is '" + relative + "', which is not " + PortfileRules.RELATIVE_PATH.expected());
        }
        Path path = folder.resolve(relative).normalize();
        if (!Files.exists(path)) {
            throw invalid(port).evidence(field + " names " + relative + ", which does not exist");
        }
        return path;
    }

    private static void shape(Sources sources, JsonValue section, Findings findings) {
        if (findings.passes(section::members)) {
            ShapeCheck.unknownKeys(section, sources.keys(), findings);
            for (Source<?> source : sources.all()) {
                JsonPaths.select(section, source.kind().id()).stream()
                        .filter(list -> findings.passes(list::items))
                        .forEach(list ->
                                list.items().forEach(entry -> ShapeCheck.check(entry, source.entryType(), findings)));
            }
        }
    }

    private static Stream<FieldRule> rules(Source<?> source) {
        return Stream.concat(OF_EVERY_ENTRY.stream(), source.rules().stream());
    }

    private static String path(Source<?> source) {
        return "sources." + source.kind().id() + ".*";
    }

    /** The content of a file in the port's folder that an entry names. */
    public static byte[] portFile(Port port, String what, String name) {
        Path file = below(port.folder().path(), port.name(), what, name);
        return Io.get("read " + file, () -> Files.readAllBytes(file));
    }
}
