package dev.nativeports.bind.api;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Enumeration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sizes, offsets and the values of constants, as the target's compiler has them. */
public record Measurements(CompilerQueries queries) {
    private static final String PLATFORM = "the platform";

    private static final String FOLDED = "the value of ";

    /** {@code signed} is for an enum. */
    public record Size(int bytes, int alignment, boolean signed) {}

    /** Where a member lies. {@code elementBytes} is for an array, whose {@code bytes} are 0 if its length is open. */
    public record Place(long offset, long bytes, long elementBytes) {}

    /** Asks the compiler, and moves the macros that it refuses to the skipped. */
    void take(CompilerWorkspace workspace, PortScope scope, Api api, TypeCatalog catalog, String purpose) {
        queries.ask(PLATFORM, "sizeof(void*)", "sizeof(long)", "0", "0");
        for (Api.Constant constant : api.constants().values()) {
            if (constant.text() == null) {
                String value = "(" + constant.expression() + ")";
                queries.ask(constant.name(), value, "sizeof" + value, "(0 ? " + value + " : 1) / 2 > 0", value);
            }
        }
        api.values().values().stream()
                .filter(value -> value.variable() == null)
                .forEach(value -> tryOut(value.name(), List.of(), "(void*)(" + value.name() + ");"));
        api.values().values().stream()
                .filter(value -> value.variable() != null && value.fixed())
                .forEach(value -> queries.ask(FOLDED + value.name(), value.name(), "0", "0", "0"));
        api.callables().values().forEach(this::tryOut);
        // A later macro may have taken the name of a member.
        catalog.structs().stream()
                .flatMap(struct -> struct.members().stream())
                .flatMap(member -> Stream.of(member.path().split("[.]", -1)))
                .filter(scope.unit().macros()::containsKey)
                .distinct()
                .forEach(name -> queries.add("#undef " + name));
        catalog.sized().forEach(this::askSize);
        catalog.structs().stream().filter(struct -> struct.type().isComplete()).forEach(this::askLayout);
        queries.submit(workspace, purpose);
        if (queries.answer(PLATFORM).isEmpty()) {
            throw new PortException(ErrorKind.BINDINGS_FAILED, "could not " + purpose)
                    .evidence("the compiler's object file holds no data")
                    .hint("remove options for link-time optimisation from CC");
        }
        Stream.of(api.constants(), api.values(), api.callables())
                .flatMap(map -> map.keySet().stream())
                .filter(queries::isRefused)
                .toList()
                .forEach(api::refuse);
    }

    public int pointerBytes() {
        return (int) queries.answer(PLATFORM).orElseThrow().first();
    }

    public int longBytes() {
        return (int) queries.answer(PLATFORM).orElseThrow().second();
    }

    /** An {@code Integer}, {@code Long}, {@code Float} or {@code Double}. */
    public Number value(String constant) {
        CompilerQueries.Answer answer = queries.answer(constant).orElseThrow();
        boolean small = answer.second() <= Integer.BYTES;
        if (answer.third() != 0) {
            return small ? (Number) (float) answer.real() : (Number) answer.real();
        }
        return small ? (Number) (int) answer.first() : (Number) answer.first();
    }

    /** An integer constant's value in 64 bits, in which an unsigned one is never negative. */
    public long wideValue(String constant) {
        return queries.answer(constant).orElseThrow().first();
    }

    /** The same for a {@code static const} number, where the compiler takes that for a constant. */
    public Optional<Long> foldedValue(String variable) {
        return queries.answer(FOLDED + variable).map(CompilerQueries.Answer::first);
    }

    /** The values of the unsigned 32-bit constants that have their top bit set. */
    public Set<Long> topBitValues(Api api) {
        Stream<Long> constants = api.constants().values().stream()
                .filter(constant -> constant.text() == null && value(constant.name()) instanceof Integer)
                .map(constant -> wideValue(constant.name()));
        Stream<Long> variables = api.values().values().stream()
                .filter(value -> value.type().resolved() == CType.Basic.UNSIGNED_INT)
                .flatMap(value -> foldedValue(value.name()).stream());
        return Stream.concat(constants, variables)
                .filter(number -> number > Integer.MAX_VALUE)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public Optional<Size> size(CType type) {
        return queries.answer("type " + type.declare(""))
                .filter(answer -> answer.first() <= Integer.MAX_VALUE)
                .map(answer -> new Size((int) answer.first(), (int) answer.second(), answer.third() != 0));
    }

    public Optional<Place> place(Aggregate aggregate, Member member) {
        return queries.answer(aggregate.declare("") + "." + member.path())
                .map(answer -> new Place(answer.first(), answer.second(), answer.third()));
    }

    private void tryOut(Api.Callable callable) {
        List<CType.Parameter> parameters = new ArrayList<>();
        for (CType.Parameter parameter : callable.type().parameters()) {
            parameters.add(new CType.Parameter("nativeports_a" + parameters.size(), parameter.type()));
        }
        String call = parameters.stream()
                .map(CType.Parameter::name)
                .collect(Collectors.joining(", ", callable.target() + "(", ")"));
        CType result = callable.type().result();
        String store = result.resolved() == CType.Basic.VOID ? "" : result.declare("nativeports_r") + " = ";
        if (callable.route() == Api.Route.MACRO) {
            tryOut(callable.name(), parameters, store + call + ";");
        } else if (callable.route() == Api.Route.INITIALIZER) {
            tryOut(callable.name(), parameters, store + callable.target() + ";");
        }
    }

    private void tryOut(String name, List<CType.Parameter> parameters, String statement) {
        String head = new CType.Function(CType.Basic.VOID, parameters, false).declare("nativeports_try_" + name);
        queries.tryOut(name, "static __inline " + head + " { " + statement + " }");
    }

    private void askSize(CType type) {
        String name = type.declare("");
        queries.ask(
                "type " + name,
                "sizeof(" + name + ")",
                "_Alignof(" + name + ")",
                type instanceof Enumeration ? "(" + name + ")-1 < 0" : "0",
                "0");
    }

    private void askLayout(TypeCatalog.StructClass struct) {
        String name = struct.type().declare("");
        askSize(struct.type());
        for (Member member : struct.members()) {
            if (!member.bitfield()) {
                String value = "((" + name + "*)0)->" + member.path();
                CType.Array array = member.type().resolved() instanceof CType.Array found ? found : null;
                queries.ask(
                        name + "." + member.path(),
                        "offsetof(" + name + ", " + member.path() + ")",
                        array != null && array.length().isEmpty() ? "0" : "sizeof(" + value + ")",
                        array == null ? "0" : "sizeof(" + value + "[0])",
                        "0");
            }
        }
    }
}
