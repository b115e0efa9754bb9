package dev.nativeports.inventory;

import dev.nativeports.format.json.Json;
import dev.nativeports.library.Patch;
import dev.nativeports.net.Download;
import dev.nativeports.port.portfile.SourceKind;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One port's library on one platform. A jar has it as {@link #FILE} beside the descriptor, and no program reads it.
 *
 * @param version the library's, where it is known
 * @param portVersion the port's, such as {@code 1.3.0#2}
 * @param source {@code system}, or the kind of fallback
 * @param target the triplet, or the jar's name of the platform where only that is known
 * @param carried whether its code is in the jar, and not loaded from the machine
 * @param dependencies the names of the ports that it uses directly
 * @param files its own libraries, and then those that are loaded or linked with them and are no port's
 * @param contentHash that of the descriptor which it belongs to, since a shaded jar may have another jar's
 */
public record PortRecord(
        int formatVersion,
        String name,
        @Nullable String version,
        @Nullable String portVersion,
        String source,
        String target,
        @Nullable String linkage,
        boolean carried,
        @Nullable String description,
        @Nullable String homepage,
        String purl,
        @Nullable String cpe,
        @Nullable StatedLicence license,
        List<Patch> patches,
        List<String> dependencies,
        List<Download> downloads,
        List<FileRecord> files,
        @Nullable String contentHash) {

    public static final String FILE = "libraries.json";
    public static final int FORMAT_VERSION = 1;

    /** What tells this build of the library from another. The machine's copy is the same whichever port found it. */
    public String identity() {
        return String.join(
                " ",
                name,
                target,
                version,
                purl,
                patches.toString(),
                source.equals(SourceKind.SYSTEM.id()) ? "" : portVersion);
    }

    public byte[] bytes() {
        return Json.textWithoutDefaults(this, "carried").getBytes(StandardCharsets.UTF_8);
    }

    PortRecord with(List<FileRecord> others) {
        return new PortRecord(
                formatVersion,
                name,
                version,
                portVersion,
                source,
                target,
                linkage,
                carried,
                description,
                homepage,
                purl,
                cpe,
                license,
                patches,
                dependencies,
                downloads,
                others,
                contentHash);
    }
}
