package dev.nativeports.format.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The layouts, signatures and numbers of preprocessed C or C++, by their names. It is for comparing two readings of the same
 * headers, and so needs no types. What only one of the two declares is no difference.
 */
public final class Outline {
    private static final Pattern TOKEN = Pattern.compile("\\w++|::|\\S");
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern ATTRIBUTE = Pattern.compile("__attribute(__)?|__declspec");
    private static final Pattern OF_LAYOUT = Pattern.compile("_*(packed|aligned|align|vector_size|mode)_*");
    private static final Pattern IDLE =
            Pattern.compile("\"|_*(extern|inline|forceinline|extension|restrict|noexcept)_*");
    private static final Pattern LABEL = Pattern.compile("^((public|protected|private) : )+");
    private static final Pattern NO_MEMBER =
            Pattern.compile("(.* )?(static|friend|using|typedef|_Static_assert|static_assert) .*");
    private static final Pattern FUNCTION = Pattern.compile("[^(\\[=]*[(].*|.*\\boperator\\b.*");
    private static final Pattern POINTER = Pattern.compile("[^(]*[(] (\\w+ (:: )?)?[*][^(]*[)] [(\\[].*");
    private static final Pattern TAG_ALONE = Pattern.compile("(struct|union|class|enum)( \\w+)?( [:=] .*)?");

    /** A library may know a handle as a struct, and its users as nothing. */
    private static final Pattern OPAQUE = Pattern.compile("typedef (const )?void [* ]*\\w+");

    private final Map<String, Set<String>> declarations = new HashMap<>();
    private final Map<String, Definition> macros = new HashMap<>();
    private final Iterator<String> tokens;
    private String packing = "";

    /** @param given the macros of the command line */
    public Outline(String preprocessed, List<Definition> given) {
        given.forEach(macro -> macros.put(macro.name(), macro));
        List<String> all = new ArrayList<>();
        for (String line : preprocessed.lines().toList()) {
            Directive directive = Directive.of(line).orElse(null);
            if (directive == null) {
                TOKEN.matcher(SourceText.withoutCommentsAndLiterals(line))
                        .results()
                        .map(MatchResult::group)
                        .forEach(all::add);
            } else if (directive.isPackPragma()) {
                all.add("#" + directive.argument().replaceAll("\\D", ""));
            } else {
                Definition.of(directive).ifPresent(macro -> macros.put(macro.name(), macro));
            }
        }
        tokens = all.iterator();
        while (tokens.hasNext()) {
            block("");
        }
    }

    /** Whether a type has another layout in the other, a function another signature, or an enum's constant another value. */
    public boolean differsInLayout(Outline other) {
        return declarations.entrySet().stream().anyMatch(ours -> {
            Set<String> theirs = other.declarations.getOrDefault(ours.getKey(), Set.of());
            return !theirs.containsAll(ours.getValue())
                    && !ours.getValue().containsAll(theirs)
                    && theirs.stream().noneMatch(OPAQUE.asMatchPredicate())
                    && ours.getValue().stream().noneMatch(OPAQUE.asMatchPredicate());
        });
    }

    /** Whether a macro that is a number has another value in the other. */
    public boolean differsInNumbers(Outline other) {
        return macros.values().stream().anyMatch(ours -> {
            Definition theirs = other.macros.getOrDefault(ours.name(), ours);
            return !theirs.equals(ours) && (ours.isNumber() || theirs.isNumber());
        });
    }

    /** The words up to a semicolon, and the body of the type that they define, if they do. */
    private static final class Statement {
        final List<String> words = new ArrayList<>();
        String tag = "";
        String body = "";

        String text() {
            return LABEL.matcher(String.join(" ", words)).replaceFirst("");
        }
    }

    /** Reads up to the closing brace, and gives the members that take room. */
    private List<String> block(String scope) {
        List<String> members = new ArrayList<>();
        Statement statement = new Statement();
        for (String token = next(); !token.equals("}"); token = next()) {
            if (token.equals("{") ? body(scope, statement) : token.equals(";")) {
                declare(scope, statement);
                if (isMember(statement.text())) {
                    members.add(statement.text() + statement.body);
                }
                statement = new Statement();
            } else if (!token.equals("{")) {
                statement.words.add(token);
            }
        }
        return members;
    }

    private static boolean isMember(String text) {
        return text.contains("virtual ")
                || (!text.isEmpty()
                        && !NO_MEMBER.matcher(text).matches()
                        && (!FUNCTION.matcher(text).matches()
                                || POINTER.matcher(text).matches()));
    }

    /** Reads what follows an opening brace, and says whether the statement ends with that. */
    private boolean body(String scope, Statement statement) {
        String head = statement.text();
        // Of extern "C" no word is left.
        if ((head.isEmpty() && !scope.endsWith("::")) || statement.words.contains("namespace")) {
            statement.words.clear();
            block(scope + head);
            return true;
        } else if (!MacroUses.AGGREGATE.matcher(head).matches()) {
            until("{", "}");
            return head.isEmpty() || head.contains("(");
        } else if (statement.words.contains("enum")) {
            constants(scope + (head.matches(".*enum (class|struct) .*") ? head : ""));
            return false;
        }
        statement.tag = head.replaceFirst(" : .*", "")
                .replaceFirst(".*\\b(struct|union|class)\\b", "")
                .replaceAll("@\\S+| ", "");
        statement.body = head.replaceFirst(".*\\b(?=(struct|union|class)\\b)", "") + packing;
        statement.body += block(scope + statement.tag + "::");
        return false;
    }

    private void constants(String scope) {
        String body = Stream.generate(this::next)
                .takeWhile(token -> !token.equals("}"))
                .collect(Collectors.joining(" "));
        String base = "";
        int offset = 0;
        for (String constant : body.split(" , ?", 0)) {
            if (constant.contains("=")) {
                base = constant.substring(constant.indexOf('='));
                offset = 0;
            }
            if (NAME.matcher(constant.split(" ", 2)[0]).matches()) {
                note(scope + constant.split(" ", 2)[0], base + "+" + offset++);
            }
        }
    }

    private void declare(String scope, Statement statement) {
        String text = statement.text();
        if (statement.tag.isEmpty()) {
            text = statement.body.isEmpty() ? text : text + " = " + statement.body;
        } else {
            note(
                    scope + "struct " + statement.tag,
                    statement.body
                            + statement.words.stream()
                                    .filter(word -> word.startsWith("@"))
                                    .toList());
            text = text.replaceAll(" @\\S+", "");
        }
        // A member is known by its type's layout.
        if (TAG_ALONE.matcher(text).matches() || (scope.endsWith("::") && isMember(statement.text()))) {
            return;
        }
        String declarator = statement
                .text()
                .replaceFirst(POINTER.matcher(statement.text()).matches() ? " [)].*" : " [(\\[=].*", "");
        String declaration = text.replaceFirst("^static ", "");
        Stream.of(declarator.split(" ", -1))
                .filter(NAME.asMatchPredicate())
                .reduce((earlier, later) -> later)
                .filter(name -> !name.toLowerCase(Locale.ROOT).endsWith("static_assert"))
                .ifPresent(name -> note(scope + name, declaration));
    }

    private void note(String name, String text) {
        declarations.computeIfAbsent(name, key -> new HashSet<>()).add(text);
    }

    /** The next that matters, or a closing brace at the end. An attribute that matters is one token that starts with an at sign. */
    private String next() {
        while (tokens.hasNext()) {
            String token = tokens.next();
            if (token.startsWith("#")) {
                packing = token.substring(1);
            } else if (ATTRIBUTE.matcher(token).matches() && tokens.hasNext()) {
                tokens.next();
                List<String> attribute = until("(", ")");
                if (attribute.stream().anyMatch(OF_LAYOUT.asMatchPredicate())) {
                    return "@" + String.join("", attribute).replaceAll("\\W", "_");
                }
            } else if (!IDLE.matcher(token).matches()) {
                return token;
            }
        }
        return "}";
    }

    /** What stands before the bracket that closes one that has been read. */
    private List<String> until(String opening, String closing) {
        List<String> inside = new ArrayList<>();
        for (int depth = 1; tokens.hasNext(); ) {
            String token = tokens.next();
            depth += token.equals(opening) ? 1 : token.equals(closing) ? -1 : 0;
            if (depth == 0) {
                break;
            }
            inside.add(token);
        }
        return inside;
    }
}
