package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows docs/guide.md as a reader would. A block is a file to save, a command, or lines that the last command prints,
 * in which an ellipsis stands for any text.
 */
class GuideIT {
    private static final Pattern BLOCK = Pattern.compile("(?s)(?:Save this as `([^`]+)`:\n\n)?```(\\w+)\n(.*?)```");

    @Test
    void everyStepGivesWhatTheGuideShows(@TempDir Path folder) throws Exception {
        Project project = Project.empty(folder);
        String output = "";
        int checked = 0;

        for (Matcher block = BLOCK.matcher(Files.readString(Checkout.ROOT.resolve("docs/guide.md"))); block.find(); ) {
            if (block.group(1) != null) {
                project.write(block.group(1), block.group(3));
            } else if (block.group(2).equals("sh")) {
                output = project.shell(block.group(3)).succeeds();
            } else {
                assertThat(block.group(2))
                        .as("the language of a block that is not saved")
                        .isEqualTo("text");
                assertThat(output).containsPattern(pattern(block.group(3)));
                checked++;
            }
        }

        assertThat(checked).isEqualTo(4);
    }

    private static String pattern(String lines) {
        return Stream.of(lines.split("…", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
    }
}
