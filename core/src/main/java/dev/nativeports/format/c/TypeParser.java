package dev.nativeports.format.c;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Parses the two halves of a C declaration: its specifiers and its declarators. */
final class TypeParser {
    /** Far above anything real, and far below what the stack holds. */
    private static final int MAX_DEPTH = 100;

    private static final String VA_LIST = "__builtin_va_list";

    private final TokenCursor in;
    private final TranslationUnit unit;
    private int depth;

    /** A declarator: a name, which may be empty, and what it makes of the specifiers' type. */
    private record Declarator(String name, UnaryOperator<CType> derive) {}

    TypeParser(TokenCursor in, TranslationUnit unit) {
        this.in = in;
        this.unit = unit;
    }

    /** Specifiers with one declarator, which need not have a name. */
    CType.Parameter parameter() {
        Set<String> attributes = new HashSet<>();
        return declarator(specifiers(attributes), attributes);
    }

    /** The type that starts a declaration. Storage classes and attributes are added to {@code attributes}. */
    CType specifiers(Set<String> attributes) {
        List<String> arithmetic = new ArrayList<>();
        CType type = null;
        boolean constant = false;
        while (true) {
            attributes(attributes);
            String word = in.peek().text();
            boolean untyped = type == null && arithmetic.isEmpty();
            if (Keywords.TAGS.contains(word)) {
                type = nested(this::tagged);
            } else if (Keywords.TYPEOF.contains(word)
                    || (word.equals("_Atomic") && in.peek(1).is("("))) {
                type = nested(this::bracketedType);
            } else {
                if (untyped && unit.typedefs().containsKey(word)) {
                    type = unit.typedefs().get(word);
                } else if (untyped && word.equals(VA_LIST)) {
                    type = new CType.Named(
                            VA_LIST, new CType.Special(VA_LIST), in.peek().origin());
                } else if (untyped && word.equals("bool")) {
                    // It is a keyword from C23 on, and before that a macro or a typedef.
                    type = CType.Basic.BOOL;
                } else if (Keywords.isArithmetic(word) && !namesTypedef(attributes, untyped)) {
                    arithmetic.add(word);
                } else if (Keywords.CONST.contains(word)) {
                    constant = true;
                } else if (Keywords.STORAGE.contains(word)) {
                    attributes.add(word.replace("_", ""));
                } else if (!Keywords.IGNORED.contains(word)) {
                    break;
                }
                in.next();
            }
        }
        if (type == null && arithmetic.isEmpty()) {
            throw new SyntaxException(
                    TranslationUnit.Fault.UNKNOWN_TYPE, "'" + in.peek().text() + "' is not a type");
        }
        type = type == null ? Keywords.arithmetic(arithmetic) : type;
        return constant ? new CType.Const(type) : type;
    }

    /** Where a compiler lacks {@code _Float32} and its like, the C library declares them with a typedef. */
    private boolean namesTypedef(Set<String> attributes, boolean untyped) {
        return !untyped
                && attributes.contains("typedef")
                && in.peek().text().startsWith("_Float")
                && in.peek(1).is(";");
    }

    CType.Parameter declarator(CType base, Set<String> attributes) {
        Declarator declarator = nested(() -> declarator(attributes));
        return new CType.Parameter(declarator.name(), declarator.derive().apply(base));
    }

    void attributes(Set<String> found) {
        while (Keywords.ATTRIBUTES.contains(in.peek().text())
                || (in.peek().is("[") && in.peek(1).is("["))) {
            if (in.peek().isWord()) {
                in.next();
            }
            String last = "";
            for (Token token : in.group()) {
                String word = token.text();
                if (token.isWord()) {
                    boolean wrapped = word.length() > 4 && word.startsWith("__") && word.endsWith("__");
                    last = wrapped ? word.substring(2, word.length() - 2) : word;
                    found.add(last);
                } else if (!token.is(",")) {
                    if (last.endsWith("printf") || last.endsWith("scanf")) {
                        found.add((last.endsWith("printf") ? "printf " : "scanf ") + word);
                    }
                    last = "";
                }
            }
        }
    }

    /** Passes a static assertion or a stray semicolon, if one is here. */
    boolean skipEmpty() {
        if (in.accept("_Static_assert") || in.accept("static_assert")) {
            in.group();
            return true;
        }
        return in.accept(";");
    }

    private <T> T nested(Supplier<T> part) {
        try {
            limit(++depth);
            return part.get();
        } finally {
            depth--;
        }
    }

    private static void limit(int levels) {
        if (levels > MAX_DEPTH) {
            throw new SyntaxException("it is nested more than " + MAX_DEPTH + " deep");
        }
    }

    private CType bracketedType() {
        String keyword = in.next().text();
        int open = in.position();
        List<Token> inside = in.group();
        if (!inside.isEmpty() && startsType(inside.get(0))) {
            in.moveTo(open + 1);
            CType type = parameter().type();
            in.expect(")");
            return type;
        }
        Declaration named = unit.declarations().get(Token.join(inside));
        return named != null ? named.type() : new CType.Special(keyword + "(" + Token.join(inside) + ")");
    }

    private boolean startsType(Token token) {
        return Keywords.startsType(token.text())
                || unit.typedefs().containsKey(token.text())
                || token.is(VA_LIST)
                || token.is("bool");
    }

    private Declarator declarator(Set<String> attributes) {
        List<UnaryOperator<CType>> steps = new ArrayList<>();
        while (true) {
            attributes(attributes);
            if (in.accept("*") || in.accept("^")) {
                steps.add(CType.Pointer::new);
            } else if (Keywords.CONST.contains(in.peek().text())) {
                in.next();
                steps.add(CType.Const::new);
            } else if (Keywords.IGNORED.contains(in.peek().text())) {
                in.next();
            } else {
                break;
            }
        }
        Declarator inner = new Declarator("", UnaryOperator.identity());
        if (in.peek().isWord() && !Keywords.ASM.contains(in.peek().text())) {
            inner = new Declarator(in.next().text(), inner.derive());
        } else if (opensDeclarator()) {
            in.next();
            inner = nested(() -> declarator(attributes));
            in.expect(")");
        }
        int prefixes = steps.size();
        attributes(attributes);
        while (in.peek().is("[") || in.peek().is("(")) {
            limit(steps.size());
            steps.add(prefixes, in.peek().is("[") ? array() : function());
            attributes(attributes);
        }
        limit(steps.size());
        steps.add(inner.derive());
        return new Declarator(inner.name(), base -> {
            CType type = base;
            for (UnaryOperator<CType> step : steps) {
                type = step.apply(type);
            }
            return type;
        });
    }

    /** Whether a bracket here groups a declarator, rather than starting a list of parameters. */
    private boolean opensDeclarator() {
        int start = in.position();
        if (!in.accept("(")) {
            return false;
        }
        attributes(new HashSet<>());
        while (Keywords.IGNORED.contains(in.peek().text())) {
            in.next();
        }
        Token first = in.peek();
        in.moveTo(start);
        return first.is("*") || first.is("^") || first.is("(") || (first.isWord() && !startsType(first));
    }

    private UnaryOperator<CType> array() {
        String length = Token.join(in.group());
        return element -> new CType.Array(element, length);
    }

    private UnaryOperator<CType> function() {
        in.expect("(");
        List<CType.Parameter> parameters = new ArrayList<>();
        boolean dots = false;
        if (!in.peek().is(")")) {
            do {
                dots = in.accept("...");
                if (!dots) {
                    parameters.add(parameter());
                }
            } while (!dots && in.accept(","));
        }
        in.expect(")");
        parameters.removeIf(parameter -> parameter.type().resolved() == CType.Basic.VOID);
        boolean variadic = dots;
        return result -> new CType.Function(result, List.copyOf(parameters), variadic);
    }

    private CType tagged() {
        Token keyword = in.next();
        attributes(new HashSet<>());
        String tag = in.peek().isWord() ? in.next().text() : "";
        CType type = unit.tags().get(tag);
        if (type == null) {
            type = keyword.is("enum")
                    ? new Enumeration(tag.isEmpty() ? null : "enum " + tag)
                    : new Aggregate(keyword.text(), tag, keyword.origin());
            if (!tag.isEmpty()) {
                unit.tags().put(tag, type);
            }
            if (type instanceof Aggregate aggregate) {
                unit.aggregates().add(aggregate);
            }
        }
        if (type instanceof Enumeration && in.peek().is(":") && startsType(in.peek(1))) {
            in.next();
            specifiers(new HashSet<>());
        }
        if (in.accept("{")) {
            if (type instanceof Aggregate aggregate) {
                aggregate.define(fields(), keyword.origin());
            } else {
                constants((Enumeration) type);
            }
        }
        return type;
    }

    /** The compiler measures the layout, so a member that cannot be read costs the others nothing. */
    private List<Aggregate.Field> fields() {
        List<Aggregate.Field> fields = new ArrayList<>();
        while (!in.accept("}")) {
            int start = in.position();
            Origin origin = in.peek().origin();
            try {
                fields.addAll(skipEmpty() ? List.of() : members(origin));
            } catch (SyntaxException e) {
                in.moveTo(start);
                String name = ErrorRecovery.passMember(in).orElseThrow(() -> e);
                unit.problems()
                        .add(new TranslationUnit.Problem(name, e.fault(), String.valueOf(e.getMessage()), origin));
            }
        }
        return fields;
    }

    private List<Aggregate.Field> members(Origin origin) {
        List<Aggregate.Field> fields = new ArrayList<>();
        Set<String> common = new HashSet<>();
        CType base = specifiers(common);
        do {
            Set<String> attributes = new HashSet<>(common);
            CType.Parameter member = declarator(base, attributes);
            boolean bitfield = in.accept(":");
            if (bitfield) {
                in.expression();
            }
            boolean anonymous = base instanceof Aggregate inner && inner.tag().isEmpty();
            if (!member.name().isEmpty() || anonymous) {
                CType type = Keywords.resized(member.type(), attributes).orElse(new CType.Special("char"));
                fields.add(new Aggregate.Field(member.name(), type, bitfield, origin));
            }
        } while (in.accept(","));
        if (!in.peek().is("}")) {
            in.expect(";");
        }
        return fields;
    }

    private void constants(Enumeration type) {
        while (!in.accept("}")) {
            Token name = in.next();
            if (!name.isWord()) {
                throw new SyntaxException("'" + name.text() + "' cannot name an enum's constant");
            }
            Enumeration.Constant constant = new Enumeration.Constant(name.text(), name.origin());
            unit.enumConstants().put(name.text(), constant);
            type.add(constant);
            in.expression();
            if (!in.peek().is("}")) {
                in.expect(",");
            }
        }
    }
}
