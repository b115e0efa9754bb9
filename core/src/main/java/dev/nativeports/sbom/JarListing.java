package dev.nativeports.sbom;

import dev.nativeports.format.json.Json;
import dev.nativeports.inventory.FileRecord;
import dev.nativeports.inventory.Inventory;
import dev.nativeports.inventory.PortRecord;
import dev.nativeports.inventory.StatedLicence;
import dev.nativeports.library.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code inspect} says of a jar, for people and as JSON. The JSON's fields are released interface. */
public final class JarListing {
    private static final String NESTING = "!/";

    private final String jar;
    private final Inventory inventory;

    /** {@code jar} is the file's name. */
    public JarListing(String jar, Inventory inventory) {
        this.jar = jar;
        this.inventory = inventory;
    }

    private record Document(int formatVersion, String jar, List<Row> libraries, List<String> gaps) {}

    private enum Kind {
        PORT,
        DEPENDENCY,
        GENERATED,
        UNKNOWN
    }

    private record File(String location, String sha256) {}

    private record Row(
            String name,
            Kind kind,
            @Nullable String version,
            String source,
            @Nullable String license,
            @Nullable String purl,
            @Nullable String cpe,
            @Nullable String port,
            @Nullable String portVersion,
            @Nullable String platform,
            boolean carried,
            String archive,
            List<File> files,
            List<Patch> patches,
            List<String> notes) {}

    public String json() {
        return Json.text(new Document(1, jar, rows(), inventory.gaps()));
    }

    /** A jar can hold any text, so control characters are replaced. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        List<Row> rows = rows();
        for (String archive : rows.stream().map(Row::archive).distinct().toList()) {
            List<Row> inside =
                    rows.stream().filter(row -> row.archive().equals(archive)).toList();
            lines.add(archive);
            inside.stream().filter(row -> row.kind() != Kind.GENERATED).forEach(row -> describe(row, lines));
            long generated =
                    inside.stream().filter(row -> row.kind() == Kind.GENERATED).count();
            if (generated > 0) {
                lines.add("  JNI libraries generated for the bindings: " + generated);
            }
        }
        if (rows.isEmpty()) {
            lines.add(jar + " has no native library");
        }
        inventory.gaps().forEach(gap -> lines.add("not listed: " + gap));
        return lines.stream().map(line -> line.replaceAll("\\p{Cc}", "?")).toList();
    }

    private static void describe(Row row, List<String> lines) {
        String indent = row.kind() == Kind.DEPENDENCY ? "    " : "  ";
        if (row.kind() == Kind.UNKNOWN) {
            lines.add(indent
                    + row.files()
                            .get(0)
                            .location()
                            .substring(row.archive().length())
                            .replaceFirst("^!?/", "") + ": version, source and licence unknown");
            lines.add(indent + "  sha256:" + row.files().get(0).sha256());
        } else {
            lines.add(indent + row.name() + " " + Objects.requireNonNullElse(row.version(), "(version unknown)")
                    + (row.kind() == Kind.PORT ? " for " + row.platform() : "")
                    + ": from " + row.source() + ", " + Objects.requireNonNullElse(row.license(), "licence unknown")
                    + ", "
                    + (row.carried() ? "in the jar" : "loaded from the machine, as found by the build"));
            lines.add(indent + "  " + String.valueOf(row.purl()).replaceFirst("[?].*", ""));
        }
        if (row.kind() == Kind.PORT
                && row.portVersion() != null
                && !row.portVersion().equals(row.version())) {
            lines.add(indent + "  port version " + row.portVersion());
        }
        row.patches()
                .forEach(patch -> lines.add(indent + "  patched with " + patch.name()
                        + (patch.fixes().isEmpty() ? "" : " (" + String.join(", ", patch.fixes()) + ")")));
        row.notes().forEach(note -> lines.add(indent + "  note: " + note));
    }

    private List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        for (Inventory.FoundPort found : inventory.ports()) {
            PortRecord port = found.port();
            rows.add(new Row(
                    port.name(),
                    Kind.PORT,
                    port.version(),
                    port.source(),
                    text(port.license()),
                    port.purl(),
                    port.cpe(),
                    port.name(),
                    port.portVersion(),
                    found.platform(),
                    port.carried(),
                    archive(found.folder()),
                    files(found, port.files().stream().filter(FileRecord::own)),
                    port.patches(),
                    found.notes()));
            port.files().stream()
                    .filter(file -> !file.own())
                    .forEach(file -> rows.add(new Row(
                            file.name(),
                            Kind.DEPENDENCY,
                            file.version(),
                            file.source(),
                            text(file.license()),
                            file.purl(),
                            null,
                            port.name(),
                            null,
                            found.platform(),
                            file.carried(),
                            archive(found.folder()),
                            files(found, Stream.of(file)),
                            List.of(),
                            List.of())));
        }
        for (Inventory.Foreign file : inventory.foreign()) {
            String note = "nativeports did not put it there; "
                    + (file.kind() == null ? "its headers cannot be read" : "its headers say " + file.kind())
                    + (file.soname() == null ? "" : ", named " + file.soname());
            rows.add(new Row(
                    file.name(),
                    Kind.UNKNOWN,
                    null,
                    "unknown",
                    null,
                    file.purl(),
                    null,
                    null,
                    null,
                    null,
                    true,
                    archive(file.location()),
                    List.of(new File(file.location(), file.sha256())),
                    List.of(),
                    List.of(note)));
        }
        for (Inventory.Generated file : inventory.generated()) {
            rows.add(new Row(
                    file.name(),
                    Kind.GENERATED,
                    null,
                    "generated",
                    null,
                    null,
                    null,
                    file.port(),
                    null,
                    file.platform(),
                    true,
                    archive(file.location()),
                    List.of(new File(file.location(), file.sha256())),
                    List.of(),
                    List.of()));
        }
        return rows;
    }

    private static List<File> files(Inventory.FoundPort port, Stream<FileRecord> files) {
        List<File> found = new ArrayList<>();
        files.forEach(file -> {
            if (file.entry() != null && file.sha256() != null) {
                found.add(new File(port.folder() + file.entry(), file.sha256()));
            }
        });
        return found;
    }

    /** The innermost archive of a location. */
    private String archive(String location) {
        return location.contains(NESTING) ? location.substring(0, location.lastIndexOf(NESTING)) : jar;
    }

    private static @Nullable String text(@Nullable StatedLicence licence) {
        return licence == null ? null : licence.text();
    }
}
