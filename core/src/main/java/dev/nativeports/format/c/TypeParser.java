package dev.nativeports.format.c;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Parses the two halves of a C declaration: its specifiers and its declarators. */
final class TypeParser {
    /** Far above anything real, and far below what the stack holds. */
    private static final int MAX_DEPTH = 100;

    private static final String VA_LIST = "__builtin_va_list";

    private final TokenCursor in;
    private final TranslationUnit unit;
    private final Pragmas pragmas;
    private int depth;

    /** A declarator: a name, which may be empty, and what it makes of the specifiers' type. */
    record Declarator(String name, UnaryOperator<CType> derive) {}

    TypeParser(TokenCursor in, TranslationUnit unit, Pragmas pragmas) {
        this.pragmas = pragmas;
        this.in = in;
        this.unit = unit;
    }

    /** Specifiers with one declarator, which need not have a name. */
    CType.Parameter parameter() {
        return parameter(new Attributes());
    }

    private CType.Parameter parameter(Attributes attributes) {
        CType base = specifiers(attributes);
        Declarator declarator = declarator(attributes);
        return new CType.Parameter(
                declarator.name(),
                AttributedTypes.apply(base, declarator.derive(), attributes),
                attributes.has("nonnull") ? Nullness.NON_NULL : attributes.nullness());
    }

    /** The type that starts a declaration. Storage classes and attributes are added to {@code attributes}. */
    CType specifiers(Attributes attributes) {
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
                type = nested(() -> bracketedType(attributes));
            } else if (Keywords.BIT_INTEGERS.contains(word)) {
                arithmetic.add(in.next().text() + "(" + Token.join(in.group()) + ")");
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
                } else if (Keywords.isQualifier(word)) {
                    Keywords.qualify(word, attributes);
                } else if (untyped && word.equals("thread_local")) {
                    attributes.add(Attributes.THREAD);
                } else {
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
    private boolean namesTypedef(Attributes attributes, boolean untyped) {
        return !untyped
                && attributes.has("typedef")
                && in.peek().text().startsWith("_Float")
                && in.peek(1).is(";");
    }

    Declarator declarator(Attributes attributes) {
        return nested(() -> unnestedDeclarator(attributes));
    }

    void attributes(Attributes found) {
        while ((Keywords.ATTRIBUTES.contains(in.peek().text()) && in.peek(1).is("("))
                || (in.peek().is("[") && in.peek(1).is("["))) {
            String keyword = in.peek().isWord() ? in.next().text() : "";
            List<Token> inside = in.group();
            switch (keyword) {
                case "_Alignas", "alignas" -> found.add("aligned");
                case "__pragma" -> pragmas.apply(inside);
                case "_Pragma" -> pragmas.apply(new Lexer(Literals.text(inside)).tokens());
                default -> found.read(inside);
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

    private CType bracketedType(Attributes attributes) {
        String keyword = in.next().text();
        if (keyword.equals(Attributes.ATOMIC)) {
            attributes.add(keyword);
        }
        int open = in.position();
        List<Token> inside = in.group();
        if (!inside.isEmpty() && startsType(inside.get(0))) {
            in.moveTo(open + 1);
            Attributes inner = new Attributes();
            CType type = parameter(inner).type();
            inner.unusual().forEach(attributes::add);
            in.expect(")");
            return type;
        }
        Declaration named = unit.declarations().get(Token.join(inside));
        if (named != null) {
            named.attributes().unusual().forEach(attributes::add);
        }
        return named != null ? named.type() : new CType.Special(keyword + "(" + Token.join(inside) + ")");
    }

    private boolean startsType(Token token) {
        return Keywords.startsType(token.text())
                || unit.typedefs().containsKey(token.text())
                || token.is(VA_LIST)
                || token.is("bool");
    }

    private Declarator unnestedDeclarator(Attributes attributes) {
        List<UnaryOperator<CType>> steps = new ArrayList<>();
        while (true) {
            attributes(attributes);
            if (in.peek().is("^")) {
                throw SyntaxException.unsupported("a block");
            } else if (in.accept("*")) {
                steps.add(CType.Pointer::new);
                attributes.nullness(Nullness.UNKNOWN);
            } else if (Keywords.CONST.contains(in.peek().text())) {
                in.next();
                steps.add(CType.Const::new);
            } else if (Keywords.isQualifier(in.peek().text())) {
                Keywords.qualify(in.next().text(), attributes);
            } else {
                break;
            }
        }
        Declarator inner = new Declarator("", UnaryOperator.identity());
        if (in.peek().isWord() && !Keywords.ASM.contains(in.peek().text())) {
            inner = new Declarator(in.next().text(), inner.derive());
        } else if (opensDeclarator()) {
            in.next();
            inner = declarator(attributes);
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
        attributes(new Attributes());
        while (Keywords.isQualifier(in.peek().text())) {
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
        Set<String> marks = new TreeSet<>();
        boolean dots = false;
        if (!in.peek().is(")")) {
            do {
                dots = in.accept("...");
                if (!dots) {
                    Attributes attributes = new Attributes();
                    CType.Parameter parameter = parameter(attributes);
                    parameters.add(parameter);
                    // Those of a pointer concern what it points to.
                    if (!(parameter.type().decayed().resolved() instanceof CType.Pointer)) {
                        marks.addAll(attributes.unusual());
                    }
                }
            } while (!dots && in.accept(","));
        }
        in.expect(")");
        parameters.removeIf(parameter -> parameter.type().resolved() == CType.Basic.VOID);
        boolean variadic = dots;
        return result -> new CType.Function(result, List.copyOf(parameters), variadic, marks);
    }

    private CType tagged() {
        Token keyword = in.next();
        Attributes attributes = new Attributes();
        attributes(attributes);
        String tag = in.peek().isWord() ? in.next().text() : "";
        CType type = unit.tags().get(tag);
        if (type == null) {
            type = keyword.is("enum")
                    ? new Enumeration(tag.isEmpty() ? null : "enum " + tag, keyword.origin())
                    : new Aggregate(keyword.text(), tag, keyword.origin());
            if (!tag.isEmpty()) {
                unit.tags().put(tag, type);
            }
            if (type instanceof Aggregate aggregate) {
                unit.aggregates().add(aggregate);
            } else {
                unit.enums().add((Enumeration) type);
            }
        }
        String fixed = "";
        if (type instanceof Enumeration && in.peek().is(":") && startsType(in.peek(1))) {
            in.next();
            fixed = ": " + specifiers(new Attributes()).declare("");
        }
        if (in.accept("{")) {
            if (type instanceof Aggregate aggregate) {
                aggregate.define(fields(), keyword.origin());
                attributes(attributes);
                aggregate.attributes().addAll(attributes.and(pragmas.ofAggregate(keyword.origin())));
            } else {
                constants((Enumeration) type);
                attributes(attributes);
                ((Enumeration) type)
                        .define(attributes.text(Set.of("packed", "mode")) + fixed, attributes.has("flag_enum"));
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
            pragmas.advanceTo(start);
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
        Attributes common = new Attributes();
        CType base = specifiers(common);
        do {
            Attributes attributes = new Attributes().and(common);
            Declarator member = declarator(attributes);
            boolean bitfield = in.accept(":");
            if (bitfield) {
                afterWidth(in.expression(), attributes);
            }
            boolean anonymous = base instanceof Aggregate inner && inner.tag().isEmpty();
            if (!member.name().isEmpty() || anonymous) {
                CType type = AttributedTypes.marked(
                        AttributedTypes.apply(base, member.derive(), attributes), pragmas.ofFunctionType());
                fields.add(new Aggregate.Field(member.name(), type, bitfield, origin, attributes.unusual()));
            }
        } while (in.accept(","));
        if (!in.peek().is("}")) {
            in.expect(";");
        }
        return fields;
    }

    /** Takes the attributes that end a bitfield's width. */
    private static void afterWidth(List<Token> width, Attributes attributes) {
        attributes.read(width.stream()
                .dropWhile(token -> !Keywords.ATTRIBUTES.contains(token.text()))
                .filter(token -> !Keywords.ATTRIBUTES.contains(token.text()))
                .toList());
    }

    private void constants(Enumeration type) {
        while (!in.accept("}")) {
            Token name = in.next();
            if (!name.isWord()) {
                throw new SyntaxException("'" + name.text() + "' cannot name an enum's constant");
            }
            Enumeration.Constant constant = new Enumeration.Constant(name.text(), name.origin());
            unit.enumConstants().put(name.text(), constant);
            type.add(constant, in.expression());
            if (!in.peek().is("}")) {
                in.expect(",");
            }
        }
    }
}
