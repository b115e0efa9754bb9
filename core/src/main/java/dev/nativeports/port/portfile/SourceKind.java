package dev.nativeports.port.portfile;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Where a library can come from: the machine itself, or a source of fallbacks by its key in a portfile. */
public record SourceKind(String id) {
    public static final SourceKind SYSTEM = new SourceKind("system");

    /** The names as a user wrote them, each once. Whether there are such sources is checked where they are known. */
    public static List<SourceKind> parse(List<String> names) {
        return names.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .distinct()
                .map(SourceKind::new)
                .toList();
    }

    public boolean isSystem() {
        return id.equals(SYSTEM.id);
    }

    public static String join(List<SourceKind> kinds) {
        return kinds.stream().map(SourceKind::id).collect(Collectors.joining(", "));
    }

    @Override
    public String toString() {
        return id;
    }
}
