package driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A line of the list.
 *
 * @param holder the package that has the files
 * @param call a function and its arguments
 */
record Subject(String name, String holder, List<String> call, Pattern expected) {
    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|\\S+");

    static List<Subject> read(Path list) throws IOException {
        return Files.readAllLines(list).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(Subject::parse)
                .toList();
    }

    private static Subject parse(String line) {
        String[] sides = line.split(" = ", 2);
        List<String> words =
                WORD.matcher(sides[0]).results().map(MatchResult::group).toList();
        if (sides.length < 2 || words.size() < 2) {
            throw new IllegalArgumentException("expected PACKAGE FUNCTION ARGUMENTS = PATTERN, but found: " + line);
        }
        String[] names = words.get(0).split("/", 2);
        return new Subject(
                names[0], names[names.length - 1], words.subList(1, words.size()), Pattern.compile(sides[1]));
    }
}
