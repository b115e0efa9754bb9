package dev.nativeports.port;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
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
 */
public record DerivedFrom(Kind kind, String subject) {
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

        /** Whether a text could be a subject of this kind. */
        public boolean accepts(String subject) {
            return subject.matches(form);
        }

        /** A request for that subject, ready to be pasted into a POM. */
        public String element(String subject) {
            return "<port>" + id() + ":" + subject + "</port>";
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
        return new DerivedFrom(kind, subject);
    }

    /** The port's name, unless the user gives one. */
    public String portName() {
        String last = kind == Kind.FOLDER ? subject.replaceAll("[/\\\\]+$", "").replaceFirst(".*[/\\\\]", "") : subject;
        String name =
                last.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        if (!PortNames.isValid(name)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, this + " gives no name that a port can have")
                    .evidence(name.isEmpty() ? "it ends with no letter or digit" : name + " is reserved")
                    .hint("write <port><from>" + this + "</from><name>NAME</name></port>");
        }
        return name;
    }

    /** The one source of its library, where a copy on the machine is not what the user named. */
    public Optional<SourceKind> onlySource() {
        return switch (kind) {
            case CONDA -> Optional.of(new SourceKind("conda"));
            case FOLDER -> Optional.of(new SourceKind("build"));
            case PKGCONFIG, APT -> Optional.empty();
        };
    }

    @Override
    public String toString() {
        return kind.id() + ":" + subject;
    }
}
