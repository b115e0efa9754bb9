package dev.nativeports.bind.emit;

import dev.nativeports.format.c.Origin;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the comment that a header has for a declaration, and makes Javadoc of it. */
public final class Comments {
    private static final int FARTHEST_START = 500;
    private static final Pattern DECORATION =
            Pattern.compile("\\s*\\*+/\\s*$|^\\s*(?:/\\*+[!<]*|//+[!<]*|\\*+(?!/))?\\s?");
    private static final Pattern START_OF_DECLARATION = Pattern.compile("\\s*\\w[\\w\\s*]*+(\\([^;]*\\))?\\s*");

    /** One that opens a group, or is a file's, is not for what follows it. */
    private static final Pattern DOCUMENTATION = Pattern.compile(
            "\\s*/\\*[*!](?![*<])(?!.*[\\\\@]([{}]|\\w*group\\b(?<!ingroup)|name\\b|file\\b|\\w*page\\b)).*");

    private final Map<String, List<String>> files = new HashMap<>();

    /** Javadoc with the comment, if there is one, and then the C declaration, if that is not empty. */
    public String javadoc(Origin origin, String declaration, String indent) {
        Doxygen html = new Doxygen();
        find(origin).forEach(line -> html.add(DECORATION.matcher(line).replaceAll("")));
        List<String> lines = html.lines(declaration);
        if (lines.size() < 2) {
            return lines.isEmpty() ? "" : indent + "/** " + lines.get(0) + " */\n";
        }
        return lines.stream()
                .map(line -> indent + " * " + line + "\n")
                .collect(Collectors.joining("", indent + "/**\n", indent + " */\n"));
    }

    private List<String> find(Origin origin) {
        List<String> lines = files.computeIfAbsent(origin.file(), Comments::read);
        int at = origin.line() - 1;
        if (at < 0 || at >= lines.size()) {
            return List.of();
        }
        List<String> after = trailing(lines, at);
        boolean marked = !after.isEmpty() && after.get(0).matches("/[*/][*/!]<.*");
        List<String> before = marked ? List.of() : leading(lines, at);
        return before.isEmpty() ? after : before;
    }

    private static List<String> trailing(List<String> lines, int at) {
        String line = lines.get(at);
        int block = line.indexOf("/*", line.lastIndexOf('"') + 1);
        int start = block >= 0 ? block : line.indexOf("//", line.lastIndexOf('"') + 1);
        if (start <= 0) {
            return List.of();
        }
        List<String> comment = new ArrayList<>(List.of(line.substring(start)));
        for (int i = at + 1; block >= 0 && !comment.get(comment.size() - 1).contains("*/") && i < lines.size(); i++) {
            comment.add(lines.get(i));
        }
        return block < 0 || comment.get(comment.size() - 1).strip().endsWith("*/") ? comment : List.of();
    }

    /** A line that holds only an export macro or the result's type may stand between them, and after Doxygen's an empty one. */
    private static List<String> leading(List<String> lines, int at) {
        int last = at > 0 && START_OF_DECLARATION.matcher(lines.get(at - 1)).matches() ? at - 2 : at - 1;
        if (last <= 0 || !lines.get(last).isBlank()) {
            return endingAt(lines, last);
        }
        List<String> comment = endingAt(lines, last - 1);
        return DOCUMENTATION.matcher(String.join(" ", comment)).matches() ? comment : List.of();
    }

    private static List<String> endingAt(List<String> lines, int last) {
        if (last >= 0 && lines.get(last).strip().endsWith("*/")) {
            int first = last;
            while (first > Math.max(0, last - FARTHEST_START)
                    && !lines.get(first).contains("/*")) {
                first--;
            }
            return lines.get(first).strip().startsWith("/*") ? lines.subList(first, last + 1) : List.of();
        }
        int first = last + 1;
        while (first > 0 && lines.get(first - 1).strip().startsWith("//")) {
            first--;
        }
        return last < 0 ? List.of() : lines.subList(first, last + 1);
    }

    private static List<String> read(String file) {
        try {
            return new String(Files.readAllBytes(Path.of(file)), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
        } catch (IOException | InvalidPathException e) {
            // A #line directive can name a file that does not exist.
            return List.of();
        }
    }
}
