package dev.nativeports.format.c;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** Applies a declaration's attributes to its type. */
final class AttributedTypes {
    /** How the spelling of a type starts that an attribute has made. A typedef's name is better. */
    static final String TYPEOF = "__typeof__(";

    private static final Map<String, String> INTEGER_MODES =
            Map.of("QI", "char", "byte", "char", "HI", "short", "SI", "int", "DI", "__int64");
    private static final Set<String> WORD_MODES = Set.of("word", "pointer", "unwind_word");
    private static final Map<String, CType> REAL_MODES = Map.of("SF", CType.Basic.FLOAT, "DF", CType.Basic.DOUBLE);

    private AttributedTypes() {}

    /** The type that a declarator, which is {@code derive}, makes of its specifiers' type. */
    static CType apply(CType base, UnaryOperator<CType> derive, Attributes attributes) {
        attributes.first(KnownAttributes.UNSUPPORTED).ifPresent(attribute -> {
            throw SyntaxException.unsupported("the attribute " + attribute.name());
        });
        CType element = base;
        Optional<Attributes.Attribute> mode = attributes.first(Set.of("mode"));
        if (mode.isPresent()) {
            boolean number = !(base.resolved() instanceof CType.Pointer || base.resolved() instanceof CType.Array);
            if (!number || !derive.apply(base).resolved().equals(base.resolved())) {
                throw SyntaxException.unsupported("the attribute mode on what is no number");
            }
            element = resized(base.resolved(), mode.get());
        }
        Optional<Attributes.Attribute> vector = attributes.first(KnownAttributes.VECTORS);
        if (vector.isPresent()) {
            element = new CType.Special(spelling(element.resolved(), vector.get()), true);
        }
        boolean changed = mode.isPresent() || vector.isPresent();
        return marked(derive.apply(changed && base.isConst() ? new CType.Const(element) : element), attributes);
    }

    private static CType resized(CType type, Attributes.Attribute attribute) {
        String mode = Attributes.plain(Token.join(attribute.arguments()));
        boolean integer = INTEGER_MODES.containsKey(mode);
        if (integer && type instanceof CType.Basic basic && basic != CType.Basic.CHAR) {
            String sign = basic.declare("").startsWith("unsigned") ? "unsigned" : "signed";
            return Keywords.arithmetic(List.of(sign, Objects.requireNonNull(INTEGER_MODES.get(mode))));
        } else if (integer || WORD_MODES.contains(mode)) {
            // As for an enum, only the compiler knows its size and sign.
            Enumeration measured = new Enumeration(spelling(type, attribute), new Origin("", 0));
            if (type instanceof Enumeration original) {
                original.constants().forEach(constant -> measured.add(constant, List.of()));
            }
            return measured;
        }
        return REAL_MODES.getOrDefault(mode, new CType.Special(spelling(type, attribute), mode.startsWith("V")));
    }

    private static String spelling(CType type, Attributes.Attribute attribute) {
        return TYPEOF + type.declare("") + " " + attribute.text() + ")";
    }

    /**
     * Gives the unusual attributes to the function types. Compilers differ in which of several they mean, so each that
     * the declarator spells gets them.
     */
    static CType marked(CType type, Attributes attributes) {
        Set<String> marks = attributes.unusual();
        marks.remove(Attributes.ATOMIC);
        return marks.isEmpty() ? type : marked(type, marks, true);
    }

    private static CType marked(CType type, Set<String> marks, boolean throughTypedefs) {
        if (type instanceof CType.Pointer pointer) {
            return new CType.Pointer(marked(pointer.target(), marks, throughTypedefs));
        } else if (type instanceof CType.Const constant) {
            return new CType.Const(marked(constant.type(), marks, throughTypedefs));
        } else if (type instanceof CType.Array array) {
            return new CType.Array(marked(array.element(), marks, throughTypedefs), array.length());
        } else if (type instanceof CType.Named named && throughTypedefs) {
            CType inner = marked(named.type(), marks, true);
            return inner.equals(named.type()) ? type : inner;
        } else if (type instanceof CType.Function function) {
            Set<String> all = new TreeSet<>(function.marks());
            all.addAll(marks);
            return new CType.Function(
                    marked(function.result(), marks, false), function.parameters(), function.variadic(), all);
        }
        return type;
    }
}
