package dev.nativeports.source.apt;

import dev.nativeports.format.archive.Archives;
import dev.nativeports.format.debian.Paragraph;
import dev.nativeports.platform.DpkgDatabase;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A private root folder that packages are unpacked into, with the records that dpkg would keep. No script is run. */
public final class RootImage {
    private static final String RECORDS = "var/lib/dpkg";
    private static final String PLAIN_PATH = "\"?/(usr/(?:lib|include)(?:/[\\w+][\\w.+-]*+)++)\"?";
    private static final Pattern ALTERNATIVE =
            Pattern.compile("--(?:install|slave)\\s++" + PLAIN_PATH + "\\s++\\S++\\s++" + PLAIN_PATH + "(?!\\S)");

    private RootImage() {}

    /** Which packages were unpacked to make a prefix, and the files of each. */
    public static DpkgDatabase records(Path prefix) {
        return new DpkgDatabase(new Machine(Map.of(), Objects.requireNonNull(prefix.getParent())));
    }

    static void fill(Path root, List<Path> packages) throws IOException {
        // Packages still use both /lib and /usr/lib, and one prefix must hold them all.
        for (String folder : List.of("bin", "sbin", "lib", "lib64")) {
            Files.createDirectories(root.resolve("usr").resolve(folder));
            Files.createSymbolicLink(root.resolve(folder), Path.of("usr", folder));
        }
        StringBuilder status = new StringBuilder();
        StringBuilder scripts = new StringBuilder();
        for (Path file : packages) {
            List<String> files = Archives.unpack(file, root);
            Path control = Files.createTempDirectory(root, "control");
            Archives.unpackControl(file, control);
            Paragraph fields = Paragraph.parseLeniently(text(control.resolve("control"))).stream()
                    .findFirst()
                    .orElse(Paragraph.EMPTY);
            scripts.append(text(control.resolve("postinst")).replace("\\\n", " "));
            Trees.delete(control);
            if (AptAccess.PACKAGE.accepts(fields.get("Package"))) {
                status.append(fields.with("Status", "install ok installed").text())
                        .append('\n');
                Trees.write(
                        root.resolve(RECORDS + "/info/" + fields.get("Package") + ".list"),
                        files.stream().map(name -> "/" + name + "\n").collect(Collectors.joining()));
            }
        }
        Trees.write(root.resolve(RECORDS + "/status"), status.toString());
        for (MatchResult found : ALTERNATIVE.matcher(scripts).results().toList()) {
            link(root.resolve(found.group(1)), root.resolve(found.group(2)));
        }
    }

    /** Where packages compete for a name, their scripts have update-alternatives link it to their own file. */
    private static void link(Path link, Path target) throws IOException {
        Path folder = Objects.requireNonNull(link.getParent());
        if (Files.exists(target) && !Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
            Files.createSymbolicLink(
                    link, Files.createDirectories(folder).toRealPath().relativize(target.toRealPath()));
        }
    }

    private static String text(Path file) throws IOException {
        return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
    }
}
