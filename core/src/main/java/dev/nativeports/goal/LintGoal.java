package dev.nativeports.goal;

import dev.nativeports.author.AuthorPorts;
import dev.nativeports.author.Lint;
import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.port.Request;
import java.nio.file.Path;
import java.util.List;

/** The {@code lint} goal. */
public record LintGoal(Lint lint, AuthorPorts ports, Log log) {

    /** Checks the ports named, or all of the author's, and fails with every finding. */
    public void run(List<Request> requests) {
        List<Path> folders = ports.folders(ports.orAll(requests));
        List<String> findings =
                folders.stream().flatMap(folder -> lint.check(folder).stream()).toList();
        if (!findings.isEmpty()) {
            throw new PortException(
                            ErrorKind.INVALID_MANIFEST,
                            count(findings.size(), "finding") + " in " + count(folders.size(), "port"))
                    .evidence(findings);
        }
        log.info("no findings in " + count(folders.size(), "port"));
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
