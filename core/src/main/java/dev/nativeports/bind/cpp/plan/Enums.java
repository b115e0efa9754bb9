package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.BoundType;
import dev.nativeports.bind.cpp.map.Names;
import dev.nativeports.bind.cpp.map.Primitive;
import dev.nativeports.bind.cpp.model.CppType;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans the classes of enums, and the constants that one which is not scoped gives to what is around it. */
final class Enums {
    private final Context context;

    Enums(Context context) {
        this.context = context;
    }

    void addClass(CppType type, BoundType bound) {
        String javadoc = context.docs().of(type.place(), "enum " + type.spelling());
        String simple = bound.simpleName();
        if (bound.kind() == BoundType.Kind.FLAGS) {
            JavaType holder =
                    context.plan().add(new JavaType(bound.name(), bound.outer(), javadoc, "final class " + simple));
            holder.members().add(Member.of("()", "", "private " + simple + "() {}", Set.of()));
            type.declaration().enumerators().forEach(each -> holder.members().add(number(type, each)));
            return;
        }
        JavaType java = context.plan().add(new JavaType(bound.name(), bound.outer(), javadoc, "enum " + simple));
        java.members().add(new Member(Member.Section.INTERFACE, "", "", "nativeports.NativeEnum", "", Set.of()));
        Map<Long, CppType.Enumerator> first = new HashMap<>();
        for (CppType.Enumerator each : type.declaration().enumerators()) {
            String name = context.catalog().names().variable(each.name());
            CppType.Enumerator earlier = first.putIfAbsent(each.value(), each);
            java.members()
                    .add(
                            earlier != null
                                    ? constant(context, type, name, earlier, javadoc(type, each))
                                            .needing(needs(type, each, earlier))
                                    : new Member(
                                            Member.Section.ENUMERATOR,
                                            name,
                                            javadoc(type, each),
                                            name + "(" + Member.VALUE + ")",
                                            String.valueOf((int) each.value()),
                                            needs(type, each)));
        }
        java.members().add(Member.of("of(int)", "", """
                private static final %1$s[] ALL$ = values();
                private final int value$;

                %2$s(int value) { value$ = value; }

                @java.lang.Override public int value() { return value$; }

                /** The constant with this value. It throws {@link nativeports.NativeException} if there is none. */
                public static %1$s of(int value$) {
                    if (value$ >= 0 && value$ < ALL$.length && ALL$[value$].value$ == value$) return ALL$[value$];
                    for (%1$s each$ : ALL$) if (each$.value$ == value$) return each$;
                    throw %3$sCpp.noConstant(value$, "%2$s");
                }""".formatted(bound.name(), simple, Names.RUNTIME), Set.of()));
    }

    /** They are numbers unless something takes or gives the enum, since C++ converts them and Java does not. */
    void addConstants(CppType type, JavaType around) {
        for (CppType.Enumerator each : type.declaration().enumerators()) {
            String name = context.catalog().names().variable(each.name());
            around.members()
                    .add(
                            context.codecs().isUsed(type)
                                    ? constant(context, type, name, each, javadoc(type, each))
                                            .needing(needs(type, each))
                                    : number(type, each));
        }
    }

    static Member constant(Context context, CppType type, String name, CppType.Enumerator value, String javadoc) {
        String owner = context.catalog().find(type).orElseThrow().name();
        return Variables.field(
                name, javadoc, owner, owner + "." + context.catalog().names().variable(value.name()));
    }

    private Member number(CppType type, CppType.Enumerator each) {
        Primitive primitive = type.part().size() > Integer.BYTES ? Primitive.LONG : Primitive.INT;
        return Variables.field(
                        context.catalog().names().variable(each.name()),
                        javadoc(type, each),
                        primitive.java(),
                        Variables.literal(primitive, each.value()))
                .needing(needs(type, each));
    }

    private Set<Long> needs(CppType type, CppType.Enumerator... constants) {
        return Stream.of(constants)
                .flatMap(each -> Agreements.of(type, each, context.plan()).stream())
                .collect(Collectors.toSet());
    }

    private String javadoc(CppType type, CppType.Enumerator each) {
        return each.line() == type.place().line() ? "" : context.docs().of(type.place(), each.line(), "");
    }
}
