package dev.nativeports.inventory;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.store.Hashes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipException;

/** Finds the native code in a jar or a folder, and in every archive inside it. Nothing of it is loaded or run. */
public final class JarScanner {
    private static final int MAX_DEPTH = 8;

    /** What may be unpacked for one archive at the top, so that a small file cannot keep a build busy or fill a disk. */
    private static final long MAX_BYTES = 16L << 30;

    private static final String ZIP_MAGIC = "504b0304";

    /** How ELF, PE, Mach-O, universal and static library files begin, in hex. */
    private static final Pattern NATIVE_MAGIC =
            Pattern.compile("7f454c46|4d5a.*|c[ef]faedfe|feedfac[ef]|cafebab[ef]|213c6172");

    private static final Pattern NATIVE_NAME =
            Pattern.compile("(?is).*[.](so([.][0-9]+)*|dll|dylib|jnilib)([.](gz|xz|bz2|zst))?");
    private static final Pattern ZIP_NAME = Pattern.compile("(?is).*[.]([jwear]ar|zip)");
    private static final Pattern OTHER_ARCHIVE = Pattern.compile("(?is).*[.](tar([.]\\w+)?|t[gx]z|7z|deb|rpm)");
    private static final Pattern JAVACPP = Pattern.compile("(?:.*/)?org/bytedeco/javacpp/([^/]+)/([^/]+)");

    private final Inventory found = Inventory.empty();
    private long budget = MAX_BYTES;

    private JarScanner() {}

    /** Locations begin with the file's name. */
    public static Inventory scan(Path jar) {
        JarScanner scanner = new JarScanner();
        try {
            scanner.scan(jar, jar.getFileName() + (Files.isDirectory(jar) ? "/" : "!/"), 0);
        } catch (ZipException e) {
            throw new PortException(ErrorKind.BAD_ARCHIVE, jar + " is not a jar", e)
                    .evidence(String.valueOf(e.getMessage()))
                    .hint("name a jar, a war, a zip file or a folder; if it is one, build or download it again");
        } catch (IOException e) {
            throw PortException.io("read " + jar, e);
        }
        return scanner.found;
    }

    private void scan(Path file, String location, int depth) throws IOException {
        try (ArchiveEntries archive = new ArchiveEntries(file)) {
            List<String> names = archive.names();
            Map<String, PortFolderReader> ports = PortFolderReader.allIn(archive, names, location, found);
            archive.linksToOtherFolders()
                    .forEach(link -> found.gaps()
                            .add(location + link + " was not opened, because it is a link to a folder elsewhere"));
            for (String name : names) {
                if (!name.endsWith(".class")) {
                    examine(archive, name, location, ports, depth);
                }
            }
            for (PortFolderReader port : ports.values()) {
                found.ports().add(port.result());
            }
        }
    }

    private void examine(
            ArchiveEntries archive, String name, String location, Map<String, PortFolderReader> ports, int depth)
            throws IOException {
        String magic = HexFormat.of().formatHex(archive.read(name, 4));
        boolean nested = magic.equals(ZIP_MAGIC) || ZIP_NAME.matcher(name).matches();
        boolean namedNative = NATIVE_NAME.matcher(name).matches();
        if (!nested && OTHER_ARCHIVE.matcher(name).matches()) {
            found.gaps().add(location + name + " was not opened, because it is no zip archive");
            return;
        }
        if (!nested && !namedNative && !NATIVE_MAGIC.matcher(magic).matches()) {
            return;
        }
        Path copy = Files.createTempFile("nativeports", null);
        try {
            unpack(archive, name, copy, location);
            if (nested) {
                scanNested(copy, location + name, depth + 1);
                return;
            }
            Optional<Binary> binary = binary(copy);
            if (binary.isPresent() || namedNative) {
                addNative(name, location, copy, binary, ports);
            }
        } finally {
            Files.delete(copy);
        }
    }

    private void scanNested(Path copy, String location, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            found.gaps().add(location + " was not opened, because it is nested more than " + MAX_DEPTH + " deep");
            return;
        }
        try {
            scan(copy, location + "!/", depth);
        } catch (ZipException e) {
            found.gaps().add(location + " cannot be read: " + e.getMessage());
        }
    }

    private void addNative(
            String name, String location, Path copy, Optional<Binary> binary, Map<String, PortFolderReader> ports)
            throws IOException {
        String hash = Hashes.sha256(copy);
        for (Map.Entry<String, PortFolderReader> port : ports.entrySet()) {
            if (name.startsWith(port.getKey())
                    && port.getValue().claim(name.substring(port.getKey().length()), hash, Files.size(copy))) {
                return;
            }
        }
        Matcher base = JAVACPP.matcher(name);
        if (base.matches() && ports.values().stream().anyMatch(port -> port.hasBase(base.group(1), base.group(2)))) {
            found.generated().add(new Inventory.Generated(location + name, null, base.group(1), hash));
        } else {
            found.foreign()
                    .add(new Inventory.Foreign(
                            location + name,
                            binary.map(JarScanner::kind).orElse(null),
                            binary.map(Binary::soname).orElse(null),
                            hash));
        }
    }

    private void unpack(ArchiveEntries archive, String name, Path copy, String location) throws IOException {
        try (InputStream in = archive.open(name);
                OutputStream out = Files.newOutputStream(copy)) {
            byte[] buffer = new byte[1 << 16];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                budget -= count;
                if (budget < 0) {
                    throw new PortException(
                                    ErrorKind.BAD_ARCHIVE,
                                    "the archive unpacks to more than " + (MAX_BYTES >> 30) + " GB")
                            .evidence("the limit was reached at " + location + name)
                            .hint("if that is its real size, look at the archives in it one by one");
                }
                out.write(buffer, 0, count);
            }
        }
    }

    /** Text or data may begin as a binary does. */
    private static Optional<Binary> binary(Path file) {
        try {
            return Optional.of(Binaries.read(file)).filter(binary -> binary.format() != Binary.Format.NONE);
        } catch (PortException e) {
            if (e.kind() != ErrorKind.BAD_BINARY) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private static String kind(Binary binary) {
        String what = switch (binary.kind()) {
            case SHARED -> "shared library";
            case ARCHIVE -> "static library";
            default -> binary.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        };
        return (binary.format() == Binary.Format.MACH_O
                        ? "Mach-O"
                        : binary.format().name()) + " " + what + " for " + binary.architecture();
    }
}
