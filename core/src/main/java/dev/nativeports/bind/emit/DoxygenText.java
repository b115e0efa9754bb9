package dev.nativeports.bind.emit;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the commands within a line of a comment into HTML. Everything else stays text. */
final class DoxygenText {
    /** A word ends before the punctuation that follows it. */
    private static final String WORD = "\\S*[^\\s.,;:!?)]+(?:(?<=\\()\\))?";

    private static final Pattern MARKUP = Pattern.compile(String.join(
            "|",
            "[\\\\@]ref\\s+\\S+\\s+\"(?<label>[^\"]+)\"",
            "(?<![\\w\\\\])[\\\\@](?:p|c|ref|link)\\s+(?:::|#)?(?<code>" + WORD + ")",
            "(?<![\\w\\\\])[\\\\@](?:a|e|em)\\s+(?<emphasis>" + WORD + ")",
            "(?<![\\w\\\\])[\\\\@]b\\s+(?<bold>" + WORD + ")",
            "`(?<quoted>[^`]*[^`\\s][^`]*)`",
            "[\\\\@]f\\$\\s*(?<formula>\\S.*?)\\s*[\\\\@]f\\$",
            "(?<![\\w:#&>])(?:::|#(?!include|define|if|endif|else|undef|pragma))(?<link>[A-Za-z_]\\w*(?:::\\w+)*)",
            "(?<!\\S)[\\\\@](?<break>n)(?!\\S)",
            "[\\\\@](?<dropped>endlink\\b|[{}](?!\\w)|f[\\[\\]])",
            "\\\\(?<escaped>[\\\\@&$#<>%\".])"));

    private static final Pattern UNPRINTABLE = Pattern.compile("[^\\t -~]");

    private DoxygenText() {}

    static String html(String text) {
        StringBuilder out = new StringBuilder();
        Matcher markup = MARKUP.matcher(text);
        int done = 0;
        while (markup.find()) {
            out.append(escape(text.substring(done, markup.start()))).append(rendered(markup));
            done = markup.end();
        }
        // What was dropped may have stood between a star and a slash.
        return (out + escape(text.substring(done))).replace("*/", "*&#47;");
    }

    /** Nothing may end the comment, start a tag, be read as a Unicode escape, or depend on the encoding. */
    static String escape(String text) {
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

    private static String rendered(Matcher markup) {
        for (String group : List.of("code", "quoted", "formula", "link")) {
            if (markup.group(group) != null) {
                return tagged("code", markup.group(group));
            }
        }
        if (markup.group("emphasis") != null || markup.group("bold") != null) {
            return markup.group("bold") == null
                    ? tagged("em", markup.group("emphasis"))
                    : tagged("b", markup.group("bold"));
        }
        String plain = markup.group("label") == null ? markup.group("escaped") : markup.group("label");
        return plain != null ? escape(plain) : markup.group("break") != null ? "<br>" : "";
    }

    /** Javadoc refuses an element with nothing in it. */
    private static String tagged(String tag, String text) {
        return escape(text).isBlank() ? "" : "<" + tag + ">" + escape(text) + "</" + tag + ">";
    }
}
