package dev.nativeports.format.c;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Splits a preprocessor's output into tokens, and keeps its line markers, pragmas and macro definitions. */
public final class Lexer {
    private static final Pattern MARKER = Pattern.compile("#\\s*(?:line\\s+)?(\\d{1,9})\\s+(\".*\")[\\d\\s]*");
    private static final Pattern DEFINE =
            Pattern.compile("#\\s*define\\s+([\\w$]+)(?:\\(([^)]*)\\))?(.*)", Pattern.DOTALL);
    private static final Pattern UNDEF = Pattern.compile("#\\s*undef\\s+([\\w$]+)\\s*");
    private static final Pattern PRAGMA = Pattern.compile("#\\s*pragma\\s+(.*)", Pattern.DOTALL);
    private static final Set<String> PAIRS = Set.of("->", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--");

    private final List<Token> tokens = new ArrayList<>();
    private final Map<String, Macro> macros = new LinkedHashMap<>();
    private final List<Macro> undefined = new ArrayList<>();
    private final List<Pragmas.Pragma> pragmas = new ArrayList<>();
    private final Map<String, Deque<Optional<Macro>>> pushed = new HashMap<>();
    private final Set<String> files = new LinkedHashSet<>();
    private String file = "";
    private int line = 1;

    public Lexer(String text) {
        text.lines().forEach(this::read);
    }

    public List<Token> tokens() {
        return tokens;
    }

    public Map<String, Macro> macros() {
        return macros;
    }

    /** Every file that the preprocessor entered. */
    public Set<String> files() {
        return files;
    }

    List<Macro> undefined() {
        return undefined;
    }

    List<Pragmas.Pragma> pragmas() {
        return pragmas;
    }

    private void read(String raw) {
        String text = raw.strip();
        Origin origin = new Origin(file, line++);
        if (text.startsWith("#")) {
            directive(text, origin);
        } else {
            split(text, origin, tokens);
        }
    }

    private static void split(String text, Origin origin, List<Token> into) {
        int at = 0;
        while (at < text.length()) {
            at = Character.isWhitespace(text.charAt(at)) ? at + 1 : token(text, at, origin, into);
        }
    }

    private void directive(String text, Origin origin) {
        Matcher match = DEFINE.matcher(text);
        if (match.matches()) {
            String list = match.group(2);
            List<String> parameters = list == null
                    ? null
                    : list.isBlank()
                            ? List.of()
                            : Stream.of(list.split(",", -1)).map(String::strip).toList();
            String name = match.group(1);
            Macro macro = new Macro(name, parameters, match.group(3).strip(), origin);
            Optional.ofNullable(macros.put(name, macro))
                    .filter(old -> !old.isLike(macro))
                    .ifPresent(undefined::add);
        } else if (match.usePattern(MARKER).matches()) {
            line = Integer.parseInt(match.group(1));
            file = Literals.fileName(match.group(2));
            files.add(file);
        } else if (match.usePattern(UNDEF).matches()) {
            Optional.ofNullable(macros.remove(match.group(1))).ifPresent(undefined::add);
        } else if (match.usePattern(PRAGMA).matches()) {
            List<Token> words = new ArrayList<>();
            split(match.group(1), origin, words);
            pragma(words);
        }
    }

    /** A preprocessor that shows no list of its macros leaves the pragmas that push and pop them in its output. */
    private void pragma(List<Token> words) {
        String kind = words.isEmpty() ? "" : words.get(0).text();
        if (kind.equals("push_macro") || kind.equals("pop_macro")) {
            String name = Literals.text(words);
            Deque<Optional<Macro>> saved = pushed.computeIfAbsent(name, key -> new ArrayDeque<>());
            if (kind.equals("push_macro")) {
                saved.push(Optional.ofNullable(macros.get(name)));
            } else if (!saved.isEmpty()) {
                saved.pop().ifPresentOrElse(macro -> macros.put(name, macro), () -> macros.remove(name));
            }
        } else if (kind.equals("redefine_extname")) {
            words.replaceAll(this::expanded);
        }
        pragmas.add(new Pragmas.Pragma(tokens.size(), words));
    }

    /** Clang prints the names of a pragma as they were written, and expands them when it compiles. */
    private Token expanded(Token word) {
        Set<String> seen = new HashSet<>();
        String name = word.text();
        for (Macro macro = macros.get(name);
                macro != null && macro.parameters() == null && seen.add(name);
                macro = macros.get(name)) {
            name = macro.body();
        }
        return new Token(word.kind(), name, word.origin());
    }

    private static int token(String text, int start, Origin origin, List<Token> into) {
        char first = text.charAt(start);
        int end = start + 1;
        Token.Kind kind = Token.Kind.SIGN;
        if (isDigit(first) || (first == '.' && end < text.length() && isDigit(text.charAt(end)))) {
            kind = Token.Kind.NUMBER;
            while (end < text.length() && continuesNumber(text.charAt(end - 1), text.charAt(end))) {
                end++;
            }
        } else if (isWordPart(first)) {
            kind = Token.Kind.WORD;
            while (end < text.length() && isWordPart(text.charAt(end))) {
                end++;
            }
            if (end < text.length()
                    && isQuote(text.charAt(end))
                    && text.substring(start, end).matches("[LuU]|u8")) {
                first = text.charAt(end++);
            }
        } else if (text.startsWith("...", start)) {
            end = start + 3;
        } else if (end < text.length() && PAIRS.contains(text.substring(start, end + 1))) {
            end++;
        }
        if (isQuote(first)) {
            kind = first == '"' ? Token.Kind.STRING : Token.Kind.CHARACTER;
            while (end < text.length() && text.charAt(end) != first) {
                end += text.charAt(end) == '\\' ? 2 : 1;
            }
            end = Math.min(end + 1, text.length());
        }
        into.add(new Token(kind, text.substring(start, end), origin));
        return end;
    }

    private static boolean continuesNumber(char previous, char next) {
        return isWordPart(next) || next == '.' || ((next == '+' || next == '-') && "eEpP".indexOf(previous) >= 0);
    }

    private static boolean isQuote(char c) {
        return c == '"' || c == '\'';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isWordPart(char c) {
        return c == '_' || c == '$' || Character.isLetterOrDigit(c);
    }
}
