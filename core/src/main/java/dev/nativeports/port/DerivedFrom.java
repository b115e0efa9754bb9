package dev.nativeports.port;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.port.manifest.PortNames;
import dev.nativeports.port.portfile.SourceKind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a port with no files of its own is derived from, as in {@code pkgconfig:libzstd}.
 *
 * @param subject the module, the package or the folder, as the user wrote it
 * @param packages further packages to install with it. conda's are whole specs.
 */
public record DerivedFrom(Kind kind, String subject, List<String> packages) {
    public static final String FORMS = "write pkgconfig:MODULE, conda:PACKAGE, apt:PACKAGE or folder:PATH";

    /** What stands before the colon. */
    public enum Kind {
        PKGCONFIG("\\w[\\w.+-]*", "the name of a pkg-config module"),
        CONDA("[a-z0-9_][a-z0-9_.-]*", "the name of a conda package, in lower case"),
        APT("[a-z0-9][a-z0-9+.-]*[a-z0-9+]", "the name of a Debian package, in lower case"),
        FOLDER("[^\\p{Cntrl}]+", "a folder");

        private final String form;
        private final String expected;

        Kind(String form, String expected) {
            this.form = form;
            this.expected = expected;
        }

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }

        public boolean hasPackages() {
            return this == CONDA || this == APT;
        }

        /** Whether a text could be a subject of this kind. */
        public boolean accepts(String subject) {
            return subject.matches(form);
        }

        /** A request for that subject, ready to be pasted into a build file. */
        public Hint request(String subject) {
            return Hint.request(id() + ":" + subject);
        }
    }

    /** Reads {@code kind:subject}. */
    public static DerivedFrom parse(String text) {
        String[] parts = text.strip().split("\\s*:\\s*", 2);
        List<String> kinds = Stream.of(Kind.values()).map(Kind::id).toList();
        if (parts.length < 2 || !kinds.contains(parts[0].toLowerCase(Locale.ROOT))) {
            PortException failure =
                    new PortException(ErrorKind.INVALID_REQUEST, "no port can be derived from '" + text.strip() + "'");
            Nearest.to(parts[0], kinds)
                    .filter(near -> parts.length == 2)
                    .ifPresent(near -> failure.hint("did you mean " + near + ":" + parts[1] + "?"));
            throw failure.hint(FORMS);
        }
        Kind kind = Kind.valueOf(parts[0].toUpperCase(Locale.ROOT));
        String subject = kind == Kind.PKGCONFIG ? parts[1].replaceFirst("[.]pc$", "") : parts[1];
        if (!kind.accepts(subject)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "no port can be derived from '" + text.strip() + "'")
                    .evidence("after " + kind.id() + ": must come " + kind.expected)
                    .hint("a minimum follows it as >=1.2, and commas part several ports");
        }
        return new DerivedFrom(kind, subject, List.of());
    }

    /** The port's name, unless the user gives one. */
    public String portName() {
        String last = kind == Kind.FOLDER ? subject.replaceAll("[/\\\\]+$", "").replaceFirst(".*[/\\\\]", "") : subject;
        String name =
                last.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        if (!PortNames.isValid(name)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, this + " gives no name that a port can have")
                    .evidence(name.isEmpty() ? "it ends with no letter or digit" : name + " is reserved")
                    .hint("write ", new Hint.Request(shortForm(), "NAME"));
        }
        return name;
    }

    /** The one source of its library, where a copy on the machine is not what the user named. */
    public Optional<SourceKind> onlySource() {
        return switch (kind) {
            case CONDA -> Optional.of(new SourceKind("conda"));
            case FOLDER -> Optional.of(new SourceKind("build"));
            // The machine may have the library and lack the further packages.
            case APT -> packages.isEmpty() ? Optional.empty() : Optional.of(new SourceKind("apt"));
            case PKGCONFIG -> Optional.empty();
        };
    }

    /** As a request writes it. */
    public String shortForm() {
        return kind.id() + ":" + subject;
    }

    /** The lock file has this text, so its pins lapse when the packages change. */
    @Override
    public String toString() {
        return shortForm() + (packages.isEmpty() ? "" : " with " + String.join(", ", packages));
    }
}
