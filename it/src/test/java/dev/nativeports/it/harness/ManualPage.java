package dev.nativeports.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Follows a page of the manual as a reader would. A block is a file to save, a command, or lines that the last command prints,
 * in which an ellipsis stands for any text.
 */
public final class ManualPage {
    private static final Pattern BLOCK = Pattern.compile("(?s)(?:Save this as `([^`]+)`:\n\n)?```(\\w+)\n(.*?)```");

    private ManualPage() {}

    /** Returns how many outputs it has checked. */
    public static int follow(String page, Project project) throws IOException, InterruptedException {
        return follow(page, project, Map.of());
    }

    /** The same with other text in place of some, such as a server's address. */
    public static int follow(String page, Project project, Map<String, String> replacements)
            throws IOException, InterruptedException {
        String text = Files.readString(Checkout.ROOT.resolve(page));
        for (Map.Entry<String, String> each : replacements.entrySet()) {
            text = text.replace(each.getKey(), each.getValue());
        }
        String output = "";
        int checked = 0;
        for (Matcher block = BLOCK.matcher(text); block.find(); ) {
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
        return checked;
    }

    private static String pattern(String lines) {
        return Stream.of(lines.split("…", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
    }
}
