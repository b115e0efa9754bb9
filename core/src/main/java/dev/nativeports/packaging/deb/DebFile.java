package dev.nativeports.packaging.deb;

import dev.nativeports.format.debian.Paragraph;
import dev.nativeports.packaging.spec.PackageSettings;
import dev.nativeports.prefix.FileTree;
import dev.nativeports.prefix.StagingFolder;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.ar.ArArchiveEntry;
import org.apache.commons.compress.archivers.ar.ArArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** Writes {@code .deb} files reproducibly: they depend on neither the machine nor the clock. */
public final class DebFile {

    private final StagingFolder staging;
    private final Path folder;
    private final PackageSettings settings;

    public DebFile(StagingFolder staging, Path folder, PackageSettings settings) {
        this.staging = staging;
        this.folder = folder;
        this.settings = settings;
    }

    /** Writes the package. {@code control} holds any further members of its control archive, and gains the rest. */
    Path write(Paragraph fields, FileTree control, FileTree data) throws IOException {
        Path dataTar = staging.file("data.tar.gz");
        control.text("md5sums", tar(data, dataTar));
        String configuration = data.entries().keySet().stream()
                .filter(path -> path.startsWith("etc/"))
                .map(path -> "/" + path + "\n")
                .collect(Collectors.joining());
        if (!configuration.isEmpty()) {
            control.text("conffiles", configuration);
        }
        long kibibytes = data.entries().values().stream()
                .mapToLong(entry -> entry.size() / 1024 + 1)
                .sum();
        control.text(
                "control",
                fields.with("Installed-Size", Long.toString(kibibytes)).text());
        Path controlTar = staging.file("control.tar.gz");
        tar(control, controlTar);

        String version = fields.get("Version").replaceFirst("^[0-9]+:", "");
        String name = fields.get("Package") + "_" + version + "_" + fields.get("Architecture") + ".deb";
        Path partial = staging.file(name);
        try (ArArchiveOutputStream ar =
                new ArArchiveOutputStream(new BufferedOutputStream(Files.newOutputStream(partial)))) {
            for (Path member :
                    List.of(Files.writeString(staging.file("debian-binary"), "2.0\n"), controlTar, dataTar)) {
                String memberName = String.valueOf(member.getFileName());
                ar.putArchiveEntry(new ArArchiveEntry(memberName, Files.size(member), 0, 0, 0100644, seconds()));
                Files.copy(member, ar);
                ar.closeArchiveEntry();
            }
        }
        return Trees.rename(partial, folder.resolve(name));
    }

    /** Text compressed as {@code gzip -9n} does it. */
    static byte[] gzip(String text) throws IOException {
        GzipParameters best = new GzipParameters();
        best.setCompressionLevel(9);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GzipCompressorOutputStream(bytes, best)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }

    /** Returns the lines of {@code md5sums}. */
    private String tar(FileTree contents, Path file) throws IOException {
        StringBuilder sums = new StringBuilder();
        Set<String> folders = new HashSet<>();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(
                new GzipCompressorOutputStream(new BufferedOutputStream(Files.newOutputStream(file))), "UTF-8")) {
            // dpkg refuses the PAX headers that the other modes write.
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
            tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_STAR);
            for (Map.Entry<String, FileTree.Entry> item : contents.entries().entrySet()) {
                String path = "./" + item.getKey();
                for (int slash = 1; slash > 0; slash = path.indexOf('/', slash + 1)) {
                    if (folders.add(path.substring(0, slash))) {
                        tar.putArchiveEntry(header(path.substring(0, slash + 1), TarConstants.LF_DIR, 0755));
                        tar.closeArchiveEntry();
                    }
                }
                FileTree.Entry entry = item.getValue();
                String link = entry.link();
                TarArchiveEntry header =
                        header(path, link == null ? TarConstants.LF_NORMAL : TarConstants.LF_SYMLINK, entry.mode());
                header.setSize(entry.size());
                header.setLinkName(link == null ? "" : link);
                tar.putArchiveEntry(header);
                MessageDigest md5 = Hashes.digest("MD5");
                try (InputStream in = new DigestInputStream(entry.content().open(), md5)) {
                    in.transferTo(tar);
                }
                tar.closeArchiveEntry();
                if (link == null && !path.startsWith("./etc/")) {
                    sums.append(HexFormat.of().formatHex(md5.digest()) + "  " + item.getKey() + "\n");
                }
            }
        }
        return sums.toString();
    }

    private TarArchiveEntry header(String path, byte kind, int mode) {
        TarArchiveEntry header = new TarArchiveEntry(path, kind);
        header.setMode(mode);
        header.setNames("root", "root");
        header.setModTime(seconds() * 1000);
        return header;
    }

    private long seconds() {
        return settings.timestamp().getEpochSecond();
    }
}
