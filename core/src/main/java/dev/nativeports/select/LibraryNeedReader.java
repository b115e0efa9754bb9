package dev.nativeports.select;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.BindingAdditions;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.LibraryPin;
import dev.nativeports.port.Port;
import dev.nativeports.port.Request;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.VersionRules;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.PortfileMerge;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.source.Sources;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins a resolved port with its portfile and the project's requests for it. */
public final class LibraryNeedReader {

    private final List<Request> requests;
    private final VersionRules rules;
    private final Triplet target;
    private final List<SourceKind> allowed;
    private final Sources sources;
    private final Machine machine;

    /**
     * @param target the triplet that the requests are for
     * @param allowed the sources of a port whose requests name none
     */
    public LibraryNeedReader(
            List<Request> requests,
            VersionRules rules,
            Triplet target,
            List<SourceKind> allowed,
            Sources sources,
            Machine machine) {
        this.requests = requests;
        this.rules = rules;
        this.target = target;
        this.allowed = allowed;
        this.sources = sources;
        this.machine = machine;
    }

    /** Whether a source's files serve every platform, as source code does. */
    public boolean isPlatformNeutral(SourceKind source) {
        return sources.of(source).isPlatformNeutral();
    }

    public List<Request> requests() {
        return requests;
    }

    public Triplet target() {
        return target;
    }

    public LibraryNeed read(ResolvedPort resolved) {
        Port port = resolved.port();
        machine.watch(port.portfile());
        if (!port.hasPortfile()) {
            throw new PortException(
                            ErrorKind.NO_PORTFILE,
                            port.name() + " has no " + Portfile.FILE_NAME + ", so it can be resolved but not installed")
                    .evidence("needed by " + String.join(" → ", resolved.chain()))
                    .evidence("from " + resolved.origin())
                    .hint(
                            "write one with: ",
                            Hint.run(
                                    "new",
                                    Hint.option("port", port.name()),
                                    Hint.option("pkgConfig", "NAME"),
                                    Hint.option("headers", "HEADER")))
                    .hint("then use it with ", Hint.option("overlayPorts", "ports"));
        }
        List<Request> own = port.triplet().equals(target) ? requestsFor(port.name()) : List.of();
        Portfile portfile = portfile(port, own);
        List<SourceKind> requested =
                single(own, "sources", request -> request.sources().isEmpty() ? null : request.sources());
        String highest = Stream.concat(resolved.minimums().stream(), Stream.ofNullable(portfile.minimum()))
                .filter(minimum -> !LibraryVersions.parts(minimum).isEmpty())
                .max(LibraryVersions::compare)
                .orElse(null);
        Linkage linkage = single(own, "linkage", Request::linkage);
        Path root = single(own, "root", Request::root);
        List<SourceKind> kinds = Optional.ofNullable(single(requestsFor(port.name()), "from", Request::from))
                .flatMap(DerivedFrom::onlySource)
                .map(List::of)
                .orElse(requested == null ? allowed : requested);
        List<VersionRange> bounds = Stream.concat(
                        Stream.of(VersionRange.from(highest)), own.stream().map(Request::range))
                .toList();
        VersionRange range = isNumberedApart(own, port)
                ? VersionRange.from(portfile.minimum())
                : portfile.refusesMachineCopies()
                        ? rules.withinForLibrary(port.name(), bounds)
                        : rules.within(port.name(), bounds);
        LibraryPin pin = within(range, resolved);
        return new LibraryNeed(
                port,
                portfile,
                range,
                allowedBy(portfile, resolved, kinds, root),
                linkage,
                root,
                pin == null ? null : applicable(pin, portfile));
    }

    /** A bound that has moved on from the lock file wins, unless the build is locked. */
    private @Nullable LibraryPin within(VersionRange range, ResolvedPort port) {
        LibraryPin pin = port.pin();
        if (pin == null || range.contains(pin.version())) {
            return pin;
        }
        if (pin.strict()) {
            throw rules.explain(
                            port.name(),
                            new PortException(
                                    ErrorKind.LOCK_DRIFT,
                                    "the lock file has " + port.name() + " " + pin + ", which does not meet "
                                            + port.name() + range))
                    .hint("update it: ", Hint.run("lock", Hint.option("port", port.name())));
        }
        return null;
    }

    /** Another platform's pin binds this one to a source only if that is source code, which is the same for both. */
    private LibraryPin applicable(LibraryPin pin, Portfile portfile) {
        SourceKind fallback = pin.fallback();
        boolean binds = fallback == null
                || (portfile.allows(fallback)
                        && (!pin.borrowed() || (sources.kinds().contains(fallback) && isPlatformNeutral(fallback))));
        return binds ? pin : pin.versionOnly();
    }

    /** The sources that both the project and the port allow. An optional port is disabled if there are none. */
    private static List<SourceKind> allowedBy(
            Portfile portfile, ResolvedPort port, List<SourceKind> kinds, @Nullable Path root) {
        String only = port.name() + " may come only from " + String.join(" or ", portfile.allowedSources());
        String why = "its portfile in " + port.origin() + " says so with \"allowedSources\"";
        if (root != null && portfile.refusesMachineCopies()) {
            throw new PortException(ErrorKind.WRONG_LOCATION, only + ", and not from " + root)
                    .evidence(why)
                    .hint("remove the request's ", Hint.field("root"));
        }
        List<SourceKind> both = kinds.stream().filter(portfile::allows).toList();
        if (both.isEmpty() && !port.optional()) {
            throw new PortException(
                            ErrorKind.NOT_FOUND, only + ", and the project allows only " + SourceKind.join(kinds))
                    .evidence(why)
                    .hint("add " + portfile.allowedSources().get(0) + " to ", Hint.field("sources"));
        }
        return both;
    }

    /**
     * A bound on a {@code conda:} request has chosen the package. It holds for the library too, at run time as well,
     * unless the library numbers itself in another way than its package.
     */
    private boolean isNumberedApart(List<Request> own, Port port) {
        return own.stream()
                .anyMatch(request -> request.from() != null
                        && request.from().kind() == DerivedFrom.Kind.CONDA
                        && !rules.within(port.name(), List.of(request.range()))
                                .contains(port.version().text()));
    }

    /** The port's portfile, with what the project's requests add to it. */
    private Portfile portfile(Port port, List<Request> own) {
        BindingAdditions additions = additions(own);
        additions.portfiles().forEach(machine::watch);
        List<String> packages = own.stream()
                .flatMap(request -> Stream.ofNullable(request.from()))
                .filter(from -> from.kind() == DerivedFrom.Kind.CONDA)
                .flatMap(from -> from.packages().stream())
                .toList();
        JsonValue merged = PortfileMerge.of(port.portfile(), additions.portfiles());
        return additions.applyTo(sources.portfile(PortfileMerge.carrying(merged, packages)), port.name());
    }

    /** Whether the project's bindings of a port are its own, which no dependency's can stand in for. */
    public boolean isAltered(String port) {
        List<Request> own = requestsFor(port);
        return !additions(own).isEmpty()
                || own.stream()
                        .anyMatch(request ->
                                request.from() != null && request.from().kind() == DerivedFrom.Kind.FOLDER);
    }

    private static BindingAdditions additions(List<Request> own) {
        return own.stream().map(Request::additions).reduce(BindingAdditions.NONE, BindingAdditions::and);
    }

    public List<Request> requestsFor(String port) {
        return requests.stream().filter(request -> request.name().equals(port)).toList();
    }

    private static <T> @Nullable T single(List<Request> requests, String name, Function<Request, @Nullable T> field) {
        List<T> values = requests.stream()
                .flatMap(request -> Stream.ofNullable(field.apply(request)))
                .distinct()
                .toList();
        if (values.size() > 1) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            Message.of(
                                    requests.get(0).name() + " is requested more than once, with different ",
                                    Hint.field(name)))
                    .evidence(values.stream().map(String::valueOf).toList())
                    .hint("keep one");
        }
        return values.isEmpty() ? null : values.get(0);
    }
}
