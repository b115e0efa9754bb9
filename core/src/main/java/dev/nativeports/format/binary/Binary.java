package dev.nativeports.format.binary;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the headers of a library, program or object file say.
 *
 * @param format for an archive, that of its first object
 * @param architecture vcpkg's name, such as x64, arm64 or ppc64le
 * @param soname the name by which others ask for it: ELF's soname, Mach-O's install name, a DLL's own name, or the DLL
 *     that an import library stands for
 * @param needed the shared libraries that it asks for, in order
 * @param runPaths its own search path, with {@code $ORIGIN} and {@code @loader_path} left as they are
 * @param neededVersions by needed library, the symbol versions that it must define, such as {@code GLIBC_2.34}
 * @param definedVersions the symbol versions that it defines
 * @param buildId ELF's build id or Mach-O's UUID, in hex
 */
public record Binary(
        Format format,
        String architecture,
        Kind kind,
        @Nullable String soname,
        List<String> needed,
        List<String> runPaths,
        Map<String, List<String>> neededVersions,
        List<String> definedVersions,
        @Nullable String buildId) {

    /** The architecture of an archive that holds no object in a known format. */
    public static final String UNKNOWN = "unknown";

    /** A family of object formats. PE includes COFF objects. */
    public enum Format {
        ELF,
        PE,
        MACH_O,
        /** An archive that is empty or holds only intermediate code. */
        NONE
    }

    /** What a file is for. */
    public enum Kind {
        SHARED,
        EXECUTABLE,
        OBJECT,
        ARCHIVE,
        IMPORT_LIBRARY
    }

    static Binary plain(Format format, String architecture, Kind kind, @Nullable String soname) {
        return new Binary(format, architecture, kind, soname, List.of(), List.of(), Map.of(), List.of(), null);
    }
}
