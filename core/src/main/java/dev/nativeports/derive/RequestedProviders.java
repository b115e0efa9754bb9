package dev.nativeports.derive;

import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonExcerpts;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.scan.SystemHeaders;
import dev.nativeports.lock.OnDemandPorts;
import dev.nativeports.port.Request;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestWriter;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.UsageSpec;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Makes a derived C++ port depend on the project's other ports whose headers it includes, so that a type has one Java class.
 * Each port is first derived alone, since only then is it known whose a header is.
 */
final class RequestedProviders {
    private static final String ORIGIN = "the derived port";

    private final OnDemandPorts.Derived port;
    private final Map<String, Portfile> providers = new TreeMap<>();

    /** @param siblings the project's other derived ports, each as it is alone */
    RequestedProviders(
            OnDemandPorts.Derived port, List<OnDemandPorts.Derived> siblings, OnDemandPorts.OtherPorts others) {
        this.port = port;
        for (OnDemandPorts.Derived other : siblings) {
            if (uses(port, other) && !leadsTo(other, port, siblings, new HashSet<>())) {
                providers.put(other.port().manifest().name(), portfile(other));
            }
        }
        others.requests().stream()
                .filter(request -> request.from() == null && !request.optional())
                .forEach(request -> addWritten(request, others));
        port.port().manifest().core().dependencies().forEach(known -> providers.remove(known.name()));
    }

    /** A header's path below its {@code include} folder, which is the same in every copy of its package. */
    static String key(Path header) {
        return header.toString().replace('\\', '/').replaceFirst(".*/include/", "");
    }

    Set<String> names() {
        return providers.keySet();
    }

    /** The files of the port that depends on these. */
    Map<String, String> files() {
        Path usage = file(port, UsageSpec.TEMPLATE);
        return new TreeMap<>(Map.of(
                Manifest.FILE_NAME,
                manifest(),
                Portfile.FILE_NAME,
                portfile(),
                UsageSpec.TEMPLATE,
                Io.get("read " + usage, () -> Files.readString(usage))));
    }

    private String manifest() {
        Manifest own = port.port().manifest();
        List<Dependency> added =
                names().stream().map(name -> Dependency.on(name, List.of())).toList();
        return ManifestWriter.text(
                Manifest.ofCore(own.name(), null, null, null, "", added), Json.tree(file(port, Manifest.FILE_NAME)));
    }

    /** The port's portfile, without the libraries that its pkg-config file only requires of these. */
    private String portfile() {
        List<String> all = portfile(port).probe().libraries();
        List<String> kept = all.stream()
                .filter(name -> name.equals(all.get(0))
                        || providers.values().stream()
                                .noneMatch(other -> other.probe().libraries().contains(name)))
                .toList();
        JsonValue cleared = JsonExcerpts.merged(Json.tree(file(port, Portfile.FILE_NAME)), withLibraries("null"));
        return Json.text(JsonExcerpts.merged(cleared, withLibraries(Json.text(kept))));
    }

    private static JsonValue withLibraries(String json) {
        return Json.tree(("{\"probe\": {\"libraries\": " + json + "}}").getBytes(StandardCharsets.UTF_8), ORIGIN);
    }

    private static boolean uses(OnDemandPorts.Derived user, OnDemandPorts.Derived provider) {
        return count(user, provider) > count(provider, user);
    }

    /** Where two ports include each other's headers, the one that includes more of them is on top. */
    private static long count(OnDemandPorts.Derived user, OnDemandPorts.Derived provider) {
        return user.headers().borrowed().stream()
                .filter(provider.headers().own()::contains)
                .count();
    }

    /** Ports that use each other in a circle stay apart. */
    private static boolean leadsTo(
            OnDemandPorts.Derived from, OnDemandPorts.Derived to, List<OnDemandPorts.Derived> all, Set<String> seen) {
        return seen.add(from.port().manifest().name())
                && (uses(from, to) || all.stream().anyMatch(next -> uses(from, next) && leadsTo(next, to, all, seen)));
    }

    private void addWritten(Request request, OnDemandPorts.OtherPorts others) {
        List<ResolvedPort> graph;
        try {
            graph = others.resolver().apply(List.of(request)).ports();
        } catch (PortException e) {
            // It depends on this port, or has a fault that is reported when it is resolved.
            return;
        }
        for (ResolvedPort other : graph) {
            if (other.name().equals(request.name()) && other.port().hasPortfile()) {
                Portfile portfile = Json.read(other.port().portfile(), Portfile.class);
                if (portfile.bindings() != null
                        && isAmong(portfile, port.headers().borrowed())
                        && Collections.disjoint(
                                portfile.probe().libraries(),
                                portfile(port).probe().libraries().stream()
                                        .limit(1)
                                        .toList())) {
                    providers.put(other.name(), portfile);
                }
            }
        }
    }

    /** A written port names only its umbrellas, which stand for their folders. */
    private static boolean isAmong(Portfile portfile, List<String> keys) {
        return portfile.headers()
                .filter(header -> !SystemHeaders.includes(header))
                .anyMatch(header -> keys.stream()
                        .map(key -> "/" + key)
                        .anyMatch(key -> header.contains("/")
                                ? key.contains("/" + header.substring(0, header.indexOf('/') + 1))
                                : key.equals("/" + header)));
    }

    private static Portfile portfile(OnDemandPorts.Derived derived) {
        return Json.read(file(derived, Portfile.FILE_NAME), Portfile.class);
    }

    private static Path file(OnDemandPorts.Derived derived, String name) {
        return derived.port().folder().path().resolve(name);
    }
}
