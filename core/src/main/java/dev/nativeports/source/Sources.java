package dev.nativeports.source;

import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.Requests;
import dev.nativeports.port.portfile.CppCheck;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Every kind of fallback, in the default order. It reads the part of a portfile that belongs to them. */
public final class Sources {

    private final List<Source<?>> all;

    public Sources(List<Source<?>> all) {
        this.all = all;
    }

    public List<Source<?>> all() {
        return all;
    }

    /** The default of the {@code sources} parameter: the machine's own copy, then each fallback. */
    public List<SourceKind> kinds() {
        return Stream.concat(Stream.of(SourceKind.SYSTEM), all.stream().map(Source::kind))
                .toList();
    }

    public void requireKnown(List<SourceKind> named) {
        named.forEach(kind ->
                Requests.choice(kind.id(), kinds().stream().map(SourceKind::id).toList(), "source"));
    }

    public Source<?> of(SourceKind kind) {
        return all.stream()
                .filter(source -> source.kind().equals(kind))
                .findFirst()
                .orElseThrow();
    }

    /** Reads a port's portfile, and refuses an unknown key or a wrong type in its entries as anywhere else. */
    public Portfile portfile(Port port) {
        return portfile(port.portfile());
    }

    public Portfile portfile(Path file) {
        return portfile(Json.tree(file));
    }

    public Portfile portfile(JsonValue top) {
        Portfile portfile = Json.bind(top, Portfile.class);
        Findings findings = new Findings();
        SourcesCheck.allowedSources(this, top, findings);
        CppCheck.required(top, findings);
        findings.throwFirst();
        if (portfile.sources() != null) {
            portfile.sources().allowOnly(keys());
            all.forEach(source -> entries(portfile, source));
        }
        return portfile;
    }

    /** Every download that the port pins, for all platforms and features. */
    public List<Download> pinned(Port port, Portfile portfile) {
        return all.stream()
                .flatMap(source -> entries(portfile, source).stream())
                .flatMap(entry -> entry.pinned(port).stream())
                .distinct()
                .toList();
    }

    /** An entry that serves a platform, and a few words on what it installs. */
    public record Serving(SourceKind kind, String gist) {}

    /** The entries that serve any of the triplets with some features and linkage, in the default order. */
    public List<Serving> serving(Portfile portfile, List<Triplet> triplets) {
        return all.stream()
                .filter(source -> portfile.allows(source.kind()))
                .flatMap(source -> entries(portfile, source).stream())
                .filter(entry -> triplets.stream()
                        .anyMatch(triplet ->
                                entry.fits(triplet) && entry.otherLibc(triplet).isEmpty()))
                .map(entry -> new Serving(entry.source().kind(), entry.gist()))
                .distinct()
                .toList();
    }

    List<String> keys() {
        return all.stream().map(source -> source.kind().id()).toList();
    }

    static List<ParsedEntry<?>> entries(Portfile portfile, Source<?> source) {
        List<ParsedEntry<?>> entries = new ArrayList<>();
        JsonValue section = portfile.sources();
        JsonValue list =
                section == null ? null : section.members().get(source.kind().id());
        if (list != null && !list.isNull()) {
            list.items().forEach(item -> entries.add(ParsedEntry.read(source, entries.size(), item)));
        }
        return entries;
    }
}
