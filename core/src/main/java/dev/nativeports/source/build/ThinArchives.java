package dev.nativeports.source.build;

import dev.nativeports.process.Command;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Archives that only name their objects, which are gone after the build. Meson makes one of a library that it does not install. */
final class ThinArchives {
    private static final String MAGIC = "!<thin>\n";

    private ThinArchives() {}

    static boolean isThin(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(MAGIC.length()), StandardCharsets.ISO_8859_1).equals(MAGIC);
        }
    }

    /** Writes an ordinary archive with the same objects. */
    static void copy(BuildJob job, Path thin, Path target) throws IOException {
        Path real = thin.toRealPath();
        Command ar = job.prepare(Command.of(job.compilers().binutil("ar")).in(real.resolveSibling("")));
        String purpose = "gather the objects of " + thin.getFileName();
        List<String> objects = job.commands()
                .check(ar.and(List.of("t", String.valueOf(real.getFileName()))), purpose)
                .out()
                .lines()
                .toList();
        Files.deleteIfExists(target);
        // Appending keeps objects that have the same name.
        job.commands().check(ar.and(List.of("qcs", target.toString())).and(objects), purpose);
    }
}
