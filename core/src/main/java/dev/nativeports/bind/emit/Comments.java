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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the comment that a header has for a declaration, and makes Javadoc of it. */
final class Comments {
    private static final int FARTHEST_START = 500;
    private static final Pattern DECORATION =
            Pattern.compile("^\\s*(?:/\\*+[!<]*|//+[!<]*|\\*+(?!/))?\\s?|\\s*\\*+/\\s*$");
    private static final Pattern COMMAND =
            Pattern.compile("^\\s*[\\\\@](brief|param|returns?)\\b(?:\\[[a-z, ]*])?\\s*");

    private static final Pattern LONE_MACRO = Pattern.compile("\\s*\\w+(\\([^;]*\\))?\\s*");
    private static final Pattern UNPRINTABLE = Pattern.compile("[^\\t -~]");

    private final Map<String, List<String>> files = new HashMap<>();

    /** Javadoc with the comment, if there is one, and then the C declaration, if that is not empty. */
    String javadoc(Origin origin, String declaration, String indent) {
        List<String> lines = new ArrayList<>();
        List<String> terms = new ArrayList<>();
        boolean gap = false;
        for (String raw : find(origin)) {
            String line = DECORATION.matcher(raw).replaceAll("");
            Matcher command = COMMAND.matcher(line);
            String kind = command.find() ? command.group(1) : "";
            String text =
                    escape(line.substring(kind.isEmpty() ? 0 : command.end())).strip();
            if ((kind.equals("param") && !text.isEmpty()) || kind.startsWith("return")) {
                terms.add(term(kind, text));
            } else if (text.isEmpty()) {
                gap = true;
                continue;
            } else {
                List<String> part = terms.isEmpty() ? lines : terms;
                part.add(gap && !part.isEmpty() ? "<p>" + text : text);
            }
            gap = false;
        }
        if (!declaration.isEmpty()) {
            lines.add("<pre>" + escape(declaration) + "</pre>");
        }
        if (!terms.isEmpty()) {
            lines.add("<dl>");
            lines.addAll(terms);
            lines.add("</dl>");
        }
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

    /** A line that holds only an export macro may stand between a comment and its declaration. */
    private static List<String> leading(List<String> lines, int at) {
        int last = at > 0 && LONE_MACRO.matcher(lines.get(at - 1)).matches() ? at - 2 : at - 1;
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

    /**
     * An entry of a list, and not a tag. Javadoc fails on a tag that names no parameter, which a header's often does:
     * it may be out of date, or stand on a callback's type.
     */
    private static String term(String command, String text) {
        if (!command.equals("param")) {
            return "<dt>Returns<dd>" + text;
        }
        String[] parts = (text + " ").split("\\s+", 2);
        return "<dt>" + parts[0] + "<dd>" + parts[1].strip();
    }

    /** Nothing may end the comment, start a tag, be read as a Unicode escape, or depend on the encoding. */
    private static String escape(String text) {
        String safe = text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("@", "&#64;")
                .replace("\\", "&#92;")
                .replace("*/", "*&#47;");
        return UNPRINTABLE.matcher(safe).replaceAll(found -> {
            int point = found.group().codePointAt(0);
            return Character.isISOControl(point) || !Character.isDefined(point) ? " " : "&#" + point + ";";
        });
    }
}
