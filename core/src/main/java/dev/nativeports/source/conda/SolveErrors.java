package dev.nativeports.source.conda;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.platform.Triplet;
import dev.nativeports.secret.Urls;
import java.nio.file.Path;
import java.util.List;

/** The errors of a solve, which are alike for every client. {@code said} is what the client wrote. */
final class SolveErrors {
    private SolveErrors() {}

    static PortException nothingFits(CondaQuery query, ClientAccess access, List<String> said) {
        return new PortException(ErrorKind.NOT_FOUND, CondaClient.CHANNEL + " has no " + query.subject())
                .evidence(quotable(said))
                .hint("see what it has: " + access.program() + " search -c " + Urls.redacted(access.channelName()) + " "
                        + (query.target().runsOn(Triplet.host())
                                ? ""
                                : "--platform " + CondaClient.subdir(query.target()) + " ")
                        + CondaQuery.nameIn(query.packages().get(0)));
    }

    static PortException failed(CondaQuery query, Path program, int exitCode, List<String> said) {
        return new PortException(ErrorKind.DOWNLOAD_FAILED, "could not solve " + query.subject())
                .evidence(program + " exited with " + exitCode)
                .evidence(quotable(said));
    }

    static PortException undescribed(Path program, String name) {
        return new PortException(ErrorKind.DOWNLOAD_FAILED, program + " did not describe " + name)
                .hint("update it, or name another client in the variable " + ClientSearch.CHOICE);
    }

    private static List<String> quotable(List<String> said) {
        return said.stream()
                .filter(line -> !line.isBlank())
                .map(Urls::redacted)
                .distinct()
                .limit(20)
                .toList();
    }
}
