package dev.nativeports.it.snapshot;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes what the plugin said in one module out of Maven's output. */
final class PluginLines {
    private static final Pattern GOAL =
            Pattern.compile("\\[INFO] --- nativeports(?:-maven-plugin)?:[^:]+:(\\S+) \\(\\S+\\) @ (\\S+) ---");
    private static final Pattern FAILURE =
            Pattern.compile("\\[ERROR] Failed to execute goal dev.nativeports:\\S+ \\(\\S+\\) on project (\\S+): (.*)");
    private static final Pattern TRANSFER = Pattern.compile("\\[INFO] (Down|Up)load(ing|ed) (from|to) \\S+: .*");
    private static final Pattern HELP = Pattern.compile("(?s)(\\n\\[ERROR])? -> \\[Help \\d+].*");
    private static final Pattern CLIENT_HINT =
            Pattern.compile("hint: (if conda-forge has|install micromamba|or name your own copy of conda-forge)");

    private PluginLines() {}

    /** Each goal's lines under {@code --- goal}, and then the error that ended the module. */
    static String of(String module, String output) {
        StringBuilder text = new StringBuilder();
        for (String part : output.split("\n(?=\\[INFO] ---|\\[ERROR] Failed to execute goal)", -1)) {
            Matcher goal = GOAL.matcher(part);
            Matcher failure = FAILURE.matcher(part);
            if (goal.lookingAt() && goal.group(2).equals(module)) {
                text.append(tidy("--- " + goal.group(1) + part.substring(goal.end())));
            } else if (failure.lookingAt() && failure.group(1).equals(module)) {
                text.append(tidy(HELP.matcher("[ERROR] " + part.substring(failure.start(2)))
                        .replaceFirst("")));
            }
        }
        return text.toString();
    }

    private static String tidy(String part) {
        StringBuilder text = new StringBuilder();
        part.lines()
                .filter(TRANSFER.asMatchPredicate().negate())
                // Not every machine has a conda client.
                .filter(CLIENT_HINT.asPredicate().negate())
                .forEach(line -> text.append(line.stripTrailing()).append('\n'));
        // Maven puts an empty line before whatever comes next.
        return text.toString().replaceFirst("(\\[INFO]\n)+\\z", "");
    }
}
