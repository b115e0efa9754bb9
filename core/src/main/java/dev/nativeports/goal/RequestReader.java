package dev.nativeports.goal;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.api.PortRequest;
import dev.nativeports.api.Syntax;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.UserPaths;
import dev.nativeports.port.BindingAdditions;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.Request;
import dev.nativeports.port.Requests;
import dev.nativeports.port.manifest.PortNames;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.conda.CondaQuery;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns requests as the user wrote them into checked ones. */
final class RequestReader {
    private enum Truth {
        TRUE,
        FALSE
    }

    private final Path baseDir;
    private final Syntax syntax;

    RequestReader(Path baseDir, Syntax syntax) {
        this.baseDir = baseDir;
        this.syntax = syntax;
    }

    List<Request> read(List<PortRequest> written) {
        List<Request> requests = new ArrayList<>();
        for (PortRequest one : written) {
            if (one instanceof PortRequest.ShortForm shortForm) {
                requests.addAll(Requests.parseList(shortForm.text()));
            } else if (one instanceof PortRequest.LongForm longForm) {
                requests.add(read(longForm));
            }
        }
        return requests;
    }

    private Request read(PortRequest.LongForm port) {
        Request named = named(port.name(), port.from());
        VersionRange stated = Requests.range(port.minimum(), port.below(), port.version(), named.name());
        // The field replaces a minimum that stands behind the name.
        VersionRange behindName = stated.minimum() == null
                ? named.range()
                : new VersionRange(null, named.range().below(), named.range().version());
        String optional = port.optional();
        String cpp = port.cpp();
        String linkage = port.linkage();
        String root = port.root();
        return new Request(
                named.name(),
                Requests.features(
                        Stream.concat(named.features().stream(), port.features().stream())
                                .toList(),
                        named.name()),
                VersionRange.common(named.name(), List.of(behindName, stated)),
                optional == null ? named.optional() : isTrue("optional", optional),
                SourceKind.parse(port.sources()),
                linkage == null
                        ? null
                        : Requests.choice(linkage.replaceFirst("(?i)^shared$", "dynamic"), Linkage.class, "linkage"),
                root == null ? null : UserPaths.resolve(baseDir, root),
                withPackages(named, port.packages()),
                new BindingAdditions(
                        port.headers(),
                        port.definitions(),
                        port.macros(),
                        port.skip(),
                        Stream.ofNullable(port.portfile())
                                .map(file -> UserPaths.resolve(baseDir, file))
                                .toList(),
                        cpp != null && isTrue("cpp", cpp),
                        port.templates(),
                        libraries(port.libraries(), named)),
                dependencies(port.dependencies(), named));
    }

    private boolean isTrue(String field, String value) {
        return Requests.choice(
                        value, Truth.class, "value for " + Hint.field(field).spell(syntax))
                == Truth.TRUE;
    }

    private static List<String> libraries(List<String> written, Request owner) {
        if (!written.isEmpty() && owner.from() == null) {
            throw invalid(owner.name() + " cannot have ", Hint.field("libraries"))
                    .hint("they are for a derived port; add to a written one's with ", Hint.field("portfile"));
        }
        return written;
    }

    private static @Nullable DerivedFrom withPackages(Request request, List<String> written) {
        DerivedFrom from = request.from();
        if (written.isEmpty()) {
            return from;
        }
        if (from == null || !from.kind().hasPackages()) {
            throw invalid(request.name() + " cannot have ", Hint.field("packages"))
                    .hint("they are for a conda: or apt: port");
        }
        // A list is split at commas, which also stand between the bounds of one conda spec.
        List<String> packages = List.of(
                String.join("\n", written).replaceAll("\n(?=[<>=!~])", ",").split("\n", -1));
        for (String one : packages) {
            if (from.kind() == DerivedFrom.Kind.CONDA) {
                CondaQuery.nameIn(one);
            } else if (!from.kind().accepts(one)) {
                throw invalid("'" + one + "' in ", Hint.field("packages"), " is not the name of a Debian package")
                        .hint("write names with no version, and commas between them");
            }
        }
        return new DerivedFrom(from.kind(), from.subject(), packages);
    }

    private static List<Request> dependencies(List<String> written, Request owner) {
        List<Request> all = Requests.parseList(String.join(",", written));
        if (!all.isEmpty() && !owner.isFolder()) {
            throw invalid(owner.name() + " cannot have ", Hint.field("dependencies"), " in ", Hint.Term.BUILD_FILE)
                    .hint("they are for a folder: port; any other has its own");
        }
        for (Request one : all) {
            if (one.from() != null || !one.range().isAny()) {
                throw invalid(Hint.field("dependencies"), " of " + owner.name() + " takes only names and features")
                        .hint(
                                "ask for " + one.name() + " in a ",
                                Hint.field("port"),
                                " of its own, and give its name here");
            }
        }
        return all;
    }

    /** The request that the two fields make together. */
    private static Request named(@Nullable String name, @Nullable String from) {
        if (from == null) {
            if (name == null) {
                throw invalid("a ", Hint.field("port"), " in ", Hint.Term.BUILD_FILE, " has no ", Hint.field("name"))
                        .hint("add one, such as ", Hint.field("name", "zlib"));
            }
            return Requests.parse(name);
        }
        if (name != null && !PortNames.isValid(name)) {
            throw invalid("'" + name + "' cannot be the ", Hint.field("name"), " of " + from)
                    .hint(PortNames.advice(name));
        }
        Request request = Requests.parse(from, name);
        if (request.from() == null) {
            throw invalid(
                            Hint.field("from"),
                            " in ",
                            Hint.Term.BUILD_FILE,
                            " is '" + from + "', which does not say what that is")
                    .hint(DerivedFrom.FORMS);
        }
        return request;
    }

    private static PortException invalid(Object... what) {
        return new PortException(ErrorKind.INVALID_REQUEST, Message.of(what));
    }
}
