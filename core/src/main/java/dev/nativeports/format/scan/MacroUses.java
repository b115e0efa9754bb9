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
    private static final Pattern AGGREGATE = Pattern.compile(
            "(?s).*\\b(struct|union|class|enum)\\b(\\s*+(__attribute__|__declspec|alignas)\\s*+[(].*[)])?[^()=]*");
    private static final Pattern ALIAS = Pattern.compile("\\btypedef\\b|\\busing\\s++\\w++\\s*+=");
    private static final Pattern LINKAGE = Pattern.compile("(?i)dll_?(ex|im)port|visibility|\\b\\w*_(ex|im)port\\b");
    private static final Pattern SCOPE = Pattern.compile("(?s)(.*\\s)?(extern\\s*+\"\"|namespace\\b[\\w\\s:]*)\\s*");

    /** A line of a type's body that takes room or shifts what follows. */
    private static final Pattern MEMBER = Pattern.compile(
            "(?!.*\\b(friend|using|typedef|static)\\b)([^(]*[;,].*|\\s*\\w+\\s*(=.*)?|.*[(]\\s*[*].*|\\s*\\w+[(].*[)]\\s*\\w+;.*)|.*\\bvirtual\\b.*");

    private final List<Test> tests = new ArrayList<>();
    private final Set<String> expanded = new HashSet<>();
    private final Set<String> inTypes = new HashSet<>();
    private final List<Definition> definitions = new ArrayList<>();

    /** One conditional, with all that stands in any of its branches. */
    public static final class Test {
        private final Set<String> macros = new HashSet<>();
        private final List<Directive> directives = new ArrayList<>();
        private final boolean inAggregate;
        private boolean code;
        private boolean type;
        private boolean alternative;
        private boolean member;
        private boolean prototype;

        private Test(boolean inAggregate) {
            this.inAggregate = inAggregate;
        }

        /** Whether it chooses the members of a type, or among definitions of types. */
        public boolean choosesTypes() {
            return (inAggregate && code) || (type && alternative);
        }

        /** Whether it chooses among the members that a type's layout is made of. */
        public boolean choosesMembers() {
            return inAggregate && member;
        }

        /** Whether code that takes another branch has another layout for a type, or another signature for a function. */
        public boolean choosesLayout() {
            return choosesMembers()
                    || ((type || prototype) && alternative)
                    || directives.stream().anyMatch(Directive::isPackPragma);
        }

        /** Whether it gives a macro a number that another branch, or whoever includes the header, may choose otherwise. */
        public boolean choosesNumbers() {
            return defined().stream()
                    .anyMatch(macro -> macro.isNumber() && (alternative || macros.contains(macro.name())));
        }

        public boolean hasCode() {
            return code;
        }

        public List<Definition> defined() {
            return directives.stream()
                    .flatMap(line -> Definition.of(line).stream())
                    .toList();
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
        Braces braces = new Braces(inTypes);
        // Only a directive keeps its literals, for the names of the files that it includes.
        for (String line : SourceText.withoutComments(header).split("\n", -1)) {
            Directive directive = Directive.of(line).orElse(null);
            if (directive == null && !line.isBlank()) {
                String code = SourceText.withoutCommentsAndLiterals(line);
                SourceText.words(code).forEach(expanded::add);
                boolean member = braces.isInAggregate() && MEMBER.matcher(code).matches();
                boolean prototype = braces.isOutside() && code.contains(";") && !code.contains("{");
                boolean type = braces.accept(code) || ALIAS.matcher(code).find();
                for (Test test : open) {
                    test.code = true;
                    test.type |= type;
                    test.member |= member;
                    test.prototype |= prototype;
                }
            } else if (directive != null && directive.isConditional()) {
                follow(directive, open, braces);
            } else if (directive != null) {
                open.forEach(test -> test.directives.add(directive));
                Definition.of(directive).ifPresent(definitions::add);
                if (directive.isPackPragma()) {
                    SourceText.words(directive.argument()).forEach(inTypes::add);
                }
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

    /** Those of them that stand in the definition of a type, or in the declaration of an array. */
    public Set<String> inTypes() {
        return inTypes;
    }

    /** The words of its conditions. */
    public Set<String> tested() {
        return tests.stream().flatMap(test -> test.macros.stream()).collect(Collectors.toSet());
    }

    /** Its own macros, under whatever condition. */
    public List<Definition> definitions() {
        return definitions;
    }

    public boolean mentions(String macro) {
        return expanded.contains(macro) || !testsOf(macro).isEmpty();
    }

    /** Follows which of the open braces begin the body of a struct, a union, a class or an enum. */
    private static final class Braces {
        private enum Kind {
            AGGREGATE,
            /** A namespace, or a block of C's linkage. */
            SCOPE,
            OTHER
        }

        private final Deque<Kind> open = new ArrayDeque<>();
        private final StringBuilder statement = new StringBuilder();
        private final Set<String> inTypes;

        /** @param inTypes gets the words that types are made of */
        Braces(Set<String> inTypes) {
            this.inTypes = inTypes;
        }

        /** Takes the next line, and says whether it begins such a body. */
        boolean accept(String code) {
            boolean begun = false;
            for (int i = 0; i < code.length(); i++) {
                char c = code.charAt(i);
                if ((c == ';' || c == '}') && isPartOfType()) {
                    SourceText.words(statement.toString()).forEach(inTypes::add);
                }
                if (c == '{') {
                    open.push(kind());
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

        private Kind kind() {
            if (AGGREGATE.matcher(statement).matches()) {
                return Kind.AGGREGATE;
            }
            return SCOPE.matcher(statement).matches() ? Kind.SCOPE : Kind.OTHER;
        }

        private boolean isPartOfType() {
            return isInAggregate()
                    || (isOutside()
                            && (statement.indexOf("[") >= 0
                                    || ALIAS.matcher(statement).find()));
        }

        boolean isInAggregate() {
            return open.peek() == Kind.AGGREGATE;
        }

        /** Whether it is in the body of no type and no function. */
        boolean isOutside() {
            return open.isEmpty() || open.peek() == Kind.SCOPE;
        }
    }
}
