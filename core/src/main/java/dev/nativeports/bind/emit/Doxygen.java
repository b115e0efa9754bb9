package dev.nativeports.bind.emit;

import dev.nativeports.format.WordLists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the lines of one comment into Javadoc's HTML. Sections such as parameters become entries of a list, and not tags.
 * Javadoc fails on a tag that names no parameter, which a header's often does: it may be out of date, or stand on a callback's type.
 */
final class Doxygen {
    private static final Map<String, String> TITLES = WordLists.setOf("""
            return=Returns returns=Returns result=Returns note=Note warning=Warning attention=Attention important=Important
            remark=Remark remarks=Remarks see=See sa=See seealso=See copydoc=See copybrief=See copydetails=See since=Since
            deprecated=Deprecated pre=Precondition post=Postcondition invariant=Invariant todo=To_do bug=Bug author=Author
            authors=Authors version=Version date=Date copyright=Copyright throw=Throws throws=Throws exception=Throws""").stream()
            .collect(Collectors.toMap(
                    pair -> pair.replaceFirst("=.*", ""),
                    pair -> pair.replaceFirst(".*=", "").replace('_', ' ')));

    /** They arrange Doxygen's pages, and the rest of their line is not for a reader. */
    private static final Set<String> STRUCTURAL = WordLists.setOf("""
            ingroup defgroup addtogroup weakgroup name file fn def struct union enum typedef var class namespace page
            mainpage cond endcond if ifnot else elseif endif anchor relates memberof headerfile include snippet image""");

    private static final Set<String> SILENT = WordLists.setOf(
            "brief short details internal endinternal private public parblock endparblock hideinitializer showinitializer");
    private static final Set<String> OTHERS =
            WordLists.setOf("param tparam retval par li arg code verbatim section subsection subsubsection");

    private static final Pattern COMMAND = Pattern.compile(
            "(?<!\\S)[\\\\@]([a-z]+)(?:\\s?\\[\\s*(?:in|out)[a-z, ]*]|\\{\\.?\\w+})?(?![\\w(])(?::(?!:))?");
    private static final Pattern END_OF_CODE = Pattern.compile("[\\\\@]end(code|verbatim)\\b|^\\s*(```|~~~)");
    private static final Pattern START_OF_CODE = Pattern.compile("\\s*(```|~~~)[`~]*[\\w.{}+]*\\s*");
    private static final Pattern ITEM = Pattern.compile("(?:-#?|[+*])\\s+(.*)");

    /** gtk-doc's way to describe a parameter. */
    private static final Pattern NAMED = Pattern.compile("@(\\w+):(.*)");

    private final List<String> description = new ArrayList<>();
    private final List<String> sections = new ArrayList<>();
    private List<String> current = description;
    private boolean afterGap;
    private boolean inList;
    private boolean inCode;

    /** Takes a line without the comment's own marks. */
    void add(String line) {
        if (inCode) {
            code(line);
        } else if (line.isBlank()) {
            endList();
            current = description;
            afterGap = true;
        } else if (START_OF_CODE.matcher(line).matches()) {
            startCode("");
        } else {
            prose(line);
        }
    }

    /** The description, the C declaration unless that is empty, and the sections. */
    List<String> lines(String declaration) {
        endCode();
        endList();
        List<String> all = new ArrayList<>(description);
        if (!declaration.isEmpty()) {
            all.add("<pre>" + DoxygenText.escape(declaration) + "</pre>");
        }
        if (!sections.isEmpty()) {
            all.add("<dl>");
            for (int i = 0; i < sections.size(); i++) {
                // Javadoc refuses an element with nothing in it.
                boolean ends = i + 1 == sections.size() || sections.get(i + 1).startsWith("<dt>");
                all.add(ends ? sections.get(i).replaceFirst("<dd>\\s*$", "") : sections.get(i));
            }
            all.add("</dl>");
        }
        return all;
    }

    private void prose(String line) {
        String rest = line;
        String command = "";
        for (Matcher next = next(rest); next != null; next = next(rest)) {
            section(command, rest.substring(0, next.start()).strip());
            command = next.group(1);
            rest = rest.substring(next.end());
            if (command.equals("code") || command.equals("verbatim")) {
                startCode(rest);
                return;
            }
        }
        section(command, rest.strip());
    }

    /** The first command that begins a section. Inside a line, a word such as gtk-doc's {@code @name} is none. */
    private static @Nullable Matcher next(String text) {
        Matcher matcher = COMMAND.matcher(text);
        while (matcher.find()) {
            String name = matcher.group(1);
            boolean first = text.substring(0, matcher.start()).isBlank();
            boolean unmistakable = name.matches("param|retval|returns?|brief") || text.charAt(matcher.start()) == '\\';
            boolean known = TITLES.containsKey(name)
                    || Stream.of(STRUCTURAL, SILENT, OTHERS).anyMatch(set -> set.contains(name));
            if (known
                    && (unmistakable
                            || (first
                                    && (!matcher.group().endsWith(":")
                                            || name.matches("note|warning|see|since|deprecated"))))) {
                return matcher;
            }
        }
        return null;
    }

    private void section(String command, String text) {
        String[] words = (text + " ").split("\\s+", 2);
        Matcher item = ITEM.matcher(text);
        Matcher named = NAMED.matcher(text);
        if (TITLES.containsKey(command)) {
            entry(Objects.requireNonNull(TITLES.get(command)), text);
        } else if (command.matches("t?param|retval") && !text.isEmpty()) {
            entry(
                    (command.equals("retval") ? "Returns " : "") + DoxygenText.html(words[0]),
                    words[1].strip().replaceFirst("^[-:]\\s+", ""));
        } else if (command.matches("par|(sub)*section") && !text.isEmpty()) {
            entry(DoxygenText.html(command.equals("par") || words[1].isBlank() ? text : words[1].strip()), "");
        } else if (command.matches("li|arg") || (command.isEmpty() && item.matches())) {
            item(command.isEmpty() ? item.group(1) : text);
        } else if (command.isEmpty() && named.matches()) {
            entry(named.group(1), named.group(2).strip());
        } else if (!STRUCTURAL.contains(command)) {
            if (command.matches("brief|short|details")) {
                endList();
                current = description;
                afterGap = true;
            }
            paragraph(DoxygenText.html(text));
        }
    }

    private void entry(String title, String text) {
        endList();
        current = sections;
        afterGap = false;
        sections.add("<dt>" + (title.isBlank() ? "Note" : title) + "<dd>" + DoxygenText.html(text));
    }

    private void item(String text) {
        String html = DoxygenText.html(text);
        if (!html.isBlank()) {
            current.add((inList ? "" : "<ul>") + "<li>" + html);
            inList = true;
            afterGap = false;
        }
    }

    private void paragraph(String html) {
        if (!html.isBlank()) {
            current.add(afterGap && !current.isEmpty() ? "<p>" + html : html);
            afterGap = false;
        }
    }

    private void endList() {
        if (inList) {
            current.add("</ul>");
            inList = false;
        }
    }

    private void startCode(String rest) {
        endList();
        current.add("<pre>");
        inCode = true;
        if (!rest.isBlank()) {
            code(rest);
        }
    }

    private void code(String line) {
        Matcher end = END_OF_CODE.matcher(line);
        boolean ends = end.find();
        String code = (ends ? line.substring(0, end.start()) : line).stripTrailing();
        if (!code.isEmpty() || (!ends && !isAtStartOfCode())) {
            current.add(DoxygenText.escape(code));
        }
        if (ends) {
            endCode();
            paragraph(DoxygenText.html(
                    line.substring(end.end()).replaceFirst("^[`~]*", "").strip()));
        }
    }

    private void endCode() {
        if (inCode && isAtStartOfCode()) {
            current.remove(current.size() - 1);
        } else if (inCode) {
            current.add("</pre>");
            afterGap = true;
        }
        inCode = false;
    }

    private boolean isAtStartOfCode() {
        return current.get(current.size() - 1).equals("<pre>");
    }
}
