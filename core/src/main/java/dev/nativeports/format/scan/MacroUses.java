package dev.nativeports.format.scan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a header does with macros that it may be given, read without a compiler. */
public final class MacroUses {
    /** What stands before the brace that begins the body of a type. */
    static final Pattern AGGREGATE = Pattern.compile(
            "(?s).*\\b(struct|union|class|enum)\\b(\\s*+(__attribute__|__declspec|alignas)\\s*+[(].*[)])?[^()=]*");

    private static final Pattern ALIAS = Pattern.compile("\\btypedef\\b|\\busing\\s++\\w++\\s*+=");
    private static final Pattern LINKAGE = Pattern.compile("(?i)dll_?(ex|im)port|visibility|\\b\\w*_(ex|im)port\\b");

    private final List<Test> tests = new ArrayList<>();
    private final Set<String> expanded = new HashSet<>();
    private final Set<String> defined = new HashSet<>();

    /** One conditional, with all that stands in any of its branches. */
    public static final class Test {
        private final Set<String> macros = new HashSet<>();
        private final List<Directive> directives = new ArrayList<>();
        private final boolean inAggregate;
        private boolean code;
        private boolean type;
        private boolean alternative;

        private Test(boolean inAggregate) {
            this.inAggregate = inAggregate;
        }

        /** Whether it chooses the members of a type, or among definitions of types. */
        public boolean choosesTypes() {
            return (inAggregate && code) || (type && alternative);
        }

        /** Whether it only defines macros, and those say how symbols are exported and imported. */
        public boolean onlyChoosesLinkage() {
            return !code
                    && includes().isEmpty()
                    && definitions().stream().anyMatch(LINKAGE.asPredicate())
                    && definitions().stream()
                            .noneMatch(text -> text.matches("\\w+\\s+[(]?-?[0-9].*")
                                    && !LINKAGE.matcher(text).find());
        }

        /** Whether it only defines macros with parameters, and none of those is among {@code used}. */
        public boolean onlyOffersMacros(Set<String> used) {
            return !code
                    && includes().isEmpty()
                    && directives.stream().noneMatch(line -> line.is("pragma") || line.is("error"))
                    && definitions().stream().allMatch(text -> {
                        int end = SourceText.endOfWord(text, 0);
                        return text.startsWith("(", end) && !used.contains(text.substring(0, end));
                    });
        }

        public List<Include> includes() {
            return directives.stream()
                    .flatMap(line -> Include.of(line).stream())
                    .toList();
        }

        private List<String> definitions() {
            return directives.stream()
                    .filter(line -> line.is("define"))
                    .map(Directive::argument)
                    .toList();
        }
    }

    public MacroUses(String header) {
        Deque<Test> open = new ArrayDeque<>();
        Braces braces = new Braces();
        // Only a directive keeps its literals, for the names of the files that it includes.
        for (String line : SourceText.withoutComments(header).split("\n", -1)) {
            Directive directive = Directive.of(line).orElse(null);
            if (directive == null && !line.isBlank()) {
                String code = SourceText.withoutCommentsAndLiterals(line);
                SourceText.words(code).forEach(expanded::add);
                boolean type = braces.accept(code) || ALIAS.matcher(code).find();
                for (Test test : open) {
                    test.code = true;
                    test.type |= type;
                }
            } else if (directive != null && directive.isConditional()) {
                follow(directive, open, braces);
            } else if (directive != null) {
                open.forEach(test -> test.directives.add(directive));
                Definition.of(directive).ifPresent(macro -> defined.add(macro.name()));
                if (directive.is("define") || directive.is("pragma") || directive.is("include")) {
                    SourceText.words(SourceText.withoutCommentsAndLiterals(directive.argument()))
                            .skip(directive.is("define") ? 1 : 0)
                            .forEach(expanded::add);
                }
            }
        }
    }

    private void follow(Directive conditional, Deque<Test> open, Braces braces) {
        if (conditional.opensConditional()) {
            open.push(new Test(braces.isInAggregate()));
            tests.add(open.element());
        }
        if (conditional.is("endif")) {
            open.poll();
        } else if (!open.isEmpty()) {
            open.element().alternative |= !conditional.opensConditional();
            open.element()
                    .macros
                    .addAll(SourceText.words(conditional.argument()).collect(Collectors.toSet()));
        }
    }

    /** The conditionals that depend on a macro. */
    public List<Test> testsOf(String macro) {
        return tests.stream().filter(test -> test.macros.contains(macro)).toList();
    }

    /** The words that would be replaced if they were macros, apart from those in conditions. */
    public Set<String> expanded() {
        return expanded;
    }

    /** The words of its conditions. */
    public Set<String> tested() {
        return tests.stream().flatMap(test -> test.macros.stream()).collect(Collectors.toSet());
    }

    /** Whether it defines the macro, and not just as a default or a guard. */
    public boolean sets(String macro) {
        return defined.contains(macro) && testsOf(macro).isEmpty();
    }

    public boolean mentions(String macro) {
        return expanded.contains(macro) || !testsOf(macro).isEmpty();
    }

    /** Follows which of the open braces begin the body of a struct, a union, a class or an enum. */
    private static final class Braces {
        private final Deque<Boolean> open = new ArrayDeque<>();
        private final StringBuilder statement = new StringBuilder();

        /** Takes the next line, and says whether it begins such a body. */
        boolean accept(String code) {
            boolean begun = false;
            for (int i = 0; i < code.length(); i++) {
                char c = code.charAt(i);
                if (c == '{') {
                    open.push(AGGREGATE.matcher(statement).matches());
                    begun |= isInAggregate();
                } else if (c == '}') {
                    open.poll();
                }
                if (c == '{' || c == '}' || c == ';') {
                    statement.setLength(0);
                } else {
                    statement.append(c);
                }
            }
            statement.append(' ');
            return begun;
        }

        boolean isInAggregate() {
            return !open.isEmpty() && open.element();
        }
    }
}
