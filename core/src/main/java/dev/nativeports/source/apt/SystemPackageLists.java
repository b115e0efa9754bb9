package dev.nativeports.source.apt;

import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The package lists that the system's last update left. */
final class SystemPackageLists {
    private static final List<String> COMPRESSIONS = List.of("", ".lz4", ".gz", ".xz", ".zst", ".bz2", ".lzma");

    private SystemPackageLists() {}

    /** False if that update could not read one of the configured repositories, or came before it was added. */
    static boolean coverEachRepository(Machine machine, Commands commands) {
        Commands.Result targets =
                commands.run(Command.of(machine.program(AptFetcher.CLIENT), "indextargets", "--no-release-info")
                        .and(List.of("--format", "$(REPO_URI) $(RELEASE)\t$(FILENAME)", "Created-By: Packages")));
        Map<String, Boolean> listed = new HashMap<>();
        targets.out()
                .lines()
                .map(line -> line.split("\t", 2))
                .filter(fields -> fields.length == 2)
                .forEach(fields -> listed.merge(fields[0], exists(fields[1]), Boolean::logicalOr));
        return targets.ok() && !listed.containsValue(false);
    }

    private static boolean exists(String list) {
        return COMPRESSIONS.stream().anyMatch(ending -> Files.exists(Path.of(list + ending)));
    }
}
