package dev.nativeports.source;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.secret.Urls;
import java.time.Duration;

/** Runs package managers' clients, whose output may quote an address that holds a token. */
public final class PackageClients {
    public static final Duration DOWNLOAD_LIMIT = Duration.ofMinutes(30);

    private PackageClients() {}

    /** The standard output of a command that must succeed. {@code purpose} completes "could not …". */
    public static String check(Commands commands, Command command, String purpose) {
        return outputOf(command, commands.run(command), purpose);
    }

    /** The same for a command that has been run. */
    public static String outputOf(Command command, Commands.Result result, String purpose) {
        if (!result.ok()) {
            throw new PortException(ErrorKind.DOWNLOAD_FAILED, "could not " + purpose)
                    .evidence(command.arguments().get(0) + " exited with " + result.exitCode())
                    .evidence(result.lastLines(15).stream()
                            .filter(line -> !line.isBlank())
                            .map(Urls::redacted)
                            .toList());
        }
        return result.out();
    }

    /** Reports an entry that names no package. */
    public static void requirePackages(JsonValue entry, Findings findings) {
        if (!JsonPaths.has(entry, "packages")) {
            findings.at(entry, "the entry has no \"packages\"");
        }
    }
}
