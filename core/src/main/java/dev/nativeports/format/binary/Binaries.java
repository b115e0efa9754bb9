package dev.nativeports.format.binary;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Reads and relinks ELF, PE and Mach-O files, and reads static archives, without loading them, and never whole. A file that is none of
 * these, or is damaged, gives a {@code BAD_BINARY} error whose evidence is the reason.
 */
public final class Binaries {
    private static final int CHUNK = 1 << 20;
    private static final int LONGEST_STRING = 256;
    private static final int MOST_STRINGS = 64;

    /** What {@code copies.c} defines. */
    private static final Set<String> COPIED = Set.of("stdin", "stdout", "stderr", "in6addr_any", "in6addr_loopback");

    private Binaries() {}

    private interface Reading<T> {
        T from(FileRegion file, FormatReader image) throws IOException;
    }

    /** Fills an empty file from an original. */
    interface Copying {
        void run(FileRegion original, FileChannel target) throws IOException;
    }

    public static Binary read(Path file) {
        return read(file, "");
    }

    /** As {@link #read(Path)}, but of a universal file it takes the slice for this architecture if there is one. */
    public static Binary read(Path file, String architecture) {
        return open(file, architecture, (bytes, image) -> image.describe());
    }

    /** Whether the file begins as a binary does. It may still be damaged. */
    public static boolean isBinary(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (FileChannel channel = FileChannel.open(file)) {
            return FormatReader.of(new FileRegion(channel, 0, channel.size()), "")
                    .isPresent();
        } catch (IOException e) {
            return false;
        }
    }

    /** Whether this is an ELF shared library that other binaries have no name for. */
    public static boolean lacksSoname(Path file) {
        if (!isBinary(file)) {
            return false;
        }
        Binary binary = read(file);
        return binary.format() == Binary.Format.ELF && binary.kind() == Binary.Kind.SHARED && binary.soname() == null;
    }

    /** The C names that a link against this shared library, import library or archive can resolve. */
    public static Set<String> exportedSymbols(Path file) {
        return open(file, "", (bytes, image) -> image.exportedSymbols());
    }

    /** What an ELF shared library, or an archive of ELF objects, takes from others. */
    public static Set<String> undefinedSymbols(Path library) {
        return open(library, "", (bytes, image) -> image.undefinedSymbols());
    }

    /** What a shared library gives to others at load, in any version. Of a universal file it reads that slice. */
    public static Set<String> definedSymbols(Path library, String architecture) {
        return open(library, architecture, (bytes, image) -> image.definedSymbols());
    }

    /** What a shared library must get from others by name. */
    public static List<Import> imports(Path library, String architecture) {
        return open(library, architecture, (bytes, image) -> image.imports());
    }

    /** The libraries whose symbols a dylib offers as its own. */
    public static List<String> reexported(Path library, String architecture) {
        return open(library, architecture, (bytes, image) -> image.reexported());
    }

    /** What an ELF shared library defines with the binding {@code STB_GNU_UNIQUE}. */
    public static Set<String> uniqueSymbols(Path library) {
        return open(library, "", (bytes, image) -> image.uniqueSymbols());
    }

    /** The oldest macOS that a Mach-O file was built for, such as 11.0. Of a universal file it reads that slice. */
    public static Optional<String> oldestMacOs(Path file, String architecture) {
        return open(file, architecture, (bytes, image) -> image.oldestMacOs());
    }

    /** The version of the linker, such as 14.44, if this is a DLL that follows the rules of Microsoft's compiler. */
    public static Optional<String> microsoftToolset(Path file) {
        return open(file, "", (bytes, image) -> image.microsoftToolset());
    }

    /** The exports of an ELF shared library in every version that it keeps, each as a name, {@code @} and the version. */
    public static Set<String> versionedSymbols(Path library) {
        return isBinary(library) ? open(library, "", (bytes, image) -> image.versionedSymbols()) : Set.of();
    }

    /** For each export of an ELF shared library, its default version, unless that is the base one. */
    public static Map<String, String> symbolVersions(Path library) {
        return isBinary(library) ? open(library, "", (bytes, image) -> image.symbolVersions()) : Map.of();
    }

    /** What a file is, if it is a sound binary and not a link to one. */
    public static Optional<Binary> describe(Path file) {
        if (Files.isSymbolicLink(file) || !isBinary(file)) {
            return Optional.empty();
        }
        try {
            return Optional.of(read(file));
        } catch (PortException e) {
            if (e.kind() == ErrorKind.BAD_BINARY) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Makes {@code copy} from a shared library, with other names and run paths. The same input gives the same bytes. */
    public static void relink(Path library, Path copy, Relinking how) {
        Binary binary = read(library);
        if (binary.kind() != Binary.Kind.SHARED) {
            throw new PortException(ErrorKind.BAD_BINARY, library + " cannot be carried as " + how.name())
                    .evidence("it is not a shared library")
                    .hint("name the shared library itself in the port");
        }
        copy(library, copy, (original, target) -> {
            switch (binary.format()) {
                case PE -> PeLinks.relink(original.appendTo(target), how);
                case MACH_O -> MachOLinks.relink(library, original, target, how);
                default -> ElfCopy.relink(original.appendTo(target), how);
            }
        });
    }

    /** Neither file is mapped into memory: Windows could not then shorten, move or delete it. */
    static void copy(Path library, Path copy, Copying copying) {
        open(library, "", "copy " + library + " to " + copy, (bytes, image) -> {
            Files.createDirectories(Objects.requireNonNull(copy.toAbsolutePath().getParent()));
            FileChannel target = FileChannel.open(
                    copy,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE);
            try (target) {
                copying.run(bytes, target);
            } catch (IOException | RuntimeException e) {
                Files.delete(copy);
                throw e;
            }
            return copy;
        });
    }

    /** Why an archive cannot be linked into a shared library: the first member and relocation that forbid it. */
    public static Optional<String> whyNotPositionIndependent(Path archive) {
        return open(archive, "", (bytes, image) -> image.fixedAddress(COPIED::contains));
    }

    /** Whether an archive that can be linked so needs copies of the C library's constant variables beside it. */
    public static boolean needsCopies(Path archive) {
        return open(archive, "", (bytes, image) -> image.fixedAddress(name -> false))
                .isPresent();
    }

    /** Copies an archive, and makes the symbols that it hides visible, so that a shared library made of it exports them. */
    public static void copyRevealed(Path archive, Path copy) throws IOException {
        Files.copy(archive, copy);
        copy.toFile().setWritable(true);
        try (FileChannel channel = FileChannel.open(copy, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            new StaticArchive(new FileRegion(channel, 0, channel.size())).reveal();
        }
    }

    /** The strings in the file that begin with {@code marker}. Of a large file only the constants are searched. */
    public static List<String> strings(Path file, String marker) {
        return open(
                file,
                "",
                (bytes, image) -> strings(bytes.size() <= CHUNK ? List.of(bytes) : image.constants(), marker));
    }

    static List<String> strings(List<FileRegion> regions, String marker) throws IOException {
        Set<String> found = new LinkedHashSet<>();
        for (FileRegion region : regions) {
            for (long offset = 0; offset < region.size() && found.size() < MOST_STRINGS; offset += CHUNK) {
                collect(region.text(offset, CHUNK + LONGEST_STRING), marker, found);
            }
        }
        return List.copyOf(found);
    }

    private static void collect(String text, String marker, Set<String> found) {
        int at = text.indexOf(marker);
        for (; at >= 0 && at < CHUNK && found.size() < MOST_STRINGS; at = text.indexOf(marker, at + 1)) {
            int end = at;
            while (end < text.length() && end - at < LONGEST_STRING && text.charAt(end) >= ' ') {
                end++;
            }
            found.add(text.substring(at, end));
        }
    }

    private static <T> T open(Path file, String architecture, Reading<T> reading) {
        return open(file, architecture, "read " + file, reading);
    }

    private static <T> T open(Path file, String architecture, String action, Reading<T> reading) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw damaged(file, "it is not a regular file");
        }
        try (FileChannel channel = FileChannel.open(file)) {
            FileRegion bytes = new FileRegion(channel, 0, channel.size());
            FormatReader image = FormatReader.of(bytes, architecture)
                    .orElseThrow(() -> new MalformedBinaryException(
                            bytes.size() == 0 ? "it is empty" : "it is not an ELF, PE, Mach-O or archive file"));
            return reading.from(bytes, image);
        } catch (MalformedBinaryException e) {
            throw damaged(file, String.valueOf(e.getMessage()));
        } catch (IndexOutOfBoundsException e) {
            throw damaged(file, "an entry lies outside its table");
        } catch (IOException e) {
            throw PortException.io(action, e);
        }
    }

    private static PortException damaged(Path file, String reason) {
        return new PortException(ErrorKind.BAD_BINARY, file + " is not a valid binary")
                .evidence(reason)
                .hint("install the library again");
    }
}
