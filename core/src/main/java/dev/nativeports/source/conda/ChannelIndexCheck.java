package dev.nativeports.source.conda;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.secret.Urls;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Checks that a solve saw the platform's index. mamba and micromamba go on with {@code noarch} alone when that index
 * cannot be read, and say so only in their log. They then choose an old build for every platform, or find none.
 */
final class ChannelIndexCheck {
    /** The variable that makes the answer's log name each index that was loaded. */
    static final String LOG_LEVEL = "MAMBA_LOG_LEVEL";

    static final String INFO = "info";

    private ChannelIndexCheck() {}

    static void require(JsonValue answer, String subdir, ClientAccess client) {
        List<String> log = JsonPaths.texts(answer, "log_history.*.message");
        List<String> chosen = JsonPaths.texts(answer, "actions.LINK.*.subdir");
        if (chosen.contains(subdir) || !wasLoaded("noarch", log) || wasLoaded(subdir, log)) {
            return;
        }
        List<String> answers = log.stream()
                .filter(line -> line.startsWith("Checked: ") && line.contains("/" + subdir + "/"))
                .map(Urls::redacted)
                .distinct()
                .toList();
        Optional<Path> local = client.localChannel();
        boolean lacksPlatform = local.isPresent()
                ? Files.notExists(local.get().resolve(subdir))
                : chosen.isEmpty() && !answers.isEmpty() && answers.stream().allMatch(line -> line.endsWith("[404]"));
        if (!lacksPlatform) {
            throw new PortException(
                            ErrorKind.DOWNLOAD_FAILED,
                            "the index of " + Urls.redacted(client.channelName()) + " for " + subdir
                                    + " could not be read")
                    .evidence(answers)
                    .evidence("a choice from noarch alone may be out of date")
                    .hint("try again; a channel with nothing for " + subdir + " needs an empty repodata.json there");
        }
    }

    private static boolean wasLoaded(String subdir, List<String> log) {
        return log.stream()
                .anyMatch(Pattern.compile("^(Reading|Attempting to read) .* for repo \\S*/" + subdir + "(\\s|$)")
                        .asPredicate());
    }
}
