package dev.nativeports.bind.api;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Enumeration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
    void take(
            CompilerWorkspace workspace,
            PortScope scope,
            Api api,
            TypeCatalog catalog,
            UnusualAttributes unusual,
            String purpose) {
        queries.ask(PLATFORM, "sizeof(void*)", "sizeof(long)", "0", "0");
        for (Api.Constant constant : api.constants().values()) {
            String character = constant.character();
            if (character != null) {
                queries.askText(constant.name(), character, constant.expression());
            } else {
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
        api.callables().values().forEach(callable -> tryOut(callable, api, unusual));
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
        ConstantValues.settle(api, this);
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

    /** Empty for wide text that no Java string can hold. */
    public Optional<ConstantValues.Text> text(String constant) {
        return ConstantValues.decode(queries.content(constant), (int)
                queries.answer(constant).orElseThrow().second());
    }

    /** Whether a constant is an integer that no {@code long} equals. */
    boolean exceedsLong(String constant) {
        CompilerQueries.Answer answer = queries.answer(constant).orElseThrow();
        return answer.third() == 0 && answer.second() > Long.BYTES && Math.abs(answer.real()) >= 0x1p63;
    }

    /** An integer constant's value in 64 bits, in which an unsigned one is never negative. */
    public long wideValue(String constant) {
        return queries.answer(constant).orElseThrow().first();
    }

    /** The same for a {@code static const} number, where the compiler takes that for a constant. */
    public Optional<Long> foldedValue(String variable) {
        return queries.answer(FOLDED + variable).map(CompilerQueries.Answer::first);
    }

    /** The unsigned 32-bit constants that have their top bit set: the name of the first with each value. */
    public Map<Long, String> topBitValues(Api api) {
        Map<Long, String> found = new TreeMap<>();
        api.constants().values().stream()
                .filter(constant -> !constant.isText() && value(constant.name()) instanceof Integer)
                .forEach(constant -> found.putIfAbsent(wideValue(constant.name()), constant.name()));
        api.values().values().stream()
                .filter(value -> value.type().resolved() == CType.Basic.UNSIGNED_INT)
                .forEach(value ->
                        foldedValue(value.name()).ifPresent(number -> found.putIfAbsent(number, value.name())));
        found.keySet().removeIf(number -> number <= Integer.MAX_VALUE);
        return found;
    }

    /** Empty also for a type of 2 GB or more. A struct has the strictest alignment that one of its typedefs asks for. */
    public Optional<Size> size(CType type) {
        int strictest = alignedNames(type).stream()
                .flatMap(name -> queries.answer(subject(name)).stream())
                .mapToInt(answer -> (int) answer.second())
                .max()
                .orElse(1);
        return queries.answer(subject(type))
                .filter(answer -> answer.first() <= Integer.MAX_VALUE)
                .map(answer -> new Size(
                        (int) answer.first(), Math.max(strictest, (int) answer.second()), answer.third() != 0));
    }

    /** Why a type that the headers define has no {@link #size}. */
    public String whySizeless(CType type) {
        return queries.answer(subject(type))
                .map(answer -> type.declare("") + " has " + answer.first() + " bytes, and JavaCPP's sizes end at 2 GB")
                .orElse("the compiler gives no size for " + type.declare(""));
    }

    private static List<CType.Named> alignedNames(CType type) {
        return type instanceof Aggregate aggregate && aggregate.attributes().has("aligned")
                ? aggregate.names()
                : List.of();
    }

    private static String subject(CType type) {
        return type instanceof Enumeration enumeration && isNameless(enumeration)
                ? "the enum of " + enumeration.constants().get(0).name()
                : "type " + type.declare("");
    }

    private static boolean isNameless(Enumeration enumeration) {
        return enumeration.spelling().isEmpty() && !enumeration.constants().isEmpty();
    }

    public Optional<Place> place(Aggregate aggregate, Member member) {
        return queries.answer(aggregate.declare("") + "." + member.path())
                .map(answer -> new Place(answer.first(), answer.second(), answer.third()));
    }

    private void tryOut(Api.Callable callable, Api api, UnusualAttributes unusual) {
        List<CType.Parameter> parameters = new ArrayList<>();
        for (CType.Parameter parameter : callable.type().parameters()) {
            parameters.add(new CType.Parameter("nativeports_a" + parameters.size(), parameter.type()));
        }
        String arguments = IntStream.range(0, parameters.size())
                .mapToObj(i -> (callable.sized().contains(i) ? "(char (*)[nativeports_n])" : "")
                        + parameters.get(i).name())
                .collect(Collectors.joining(", ", "(", ")"));
        String call = callable.target() + arguments;
        parameters.add(new CType.Parameter("nativeports_n", CType.Basic.INT));
        CType result = callable.type().result();
        String store = result.resolved() == CType.Basic.VOID ? "" : result.declare("nativeports_r") + " = ";
        if (callable.route() == Api.Route.MACRO) {
            boolean borrowed = api.shadowedBy(callable.name())
                    .filter(function -> function.type().equals(callable.type()))
                    .isPresent();
            tryOut(callable.name(), parameters, store + call + ";" + (borrowed ? fits(call, result) : ""));
        } else if (callable.route() == Api.Route.INITIALIZER) {
            tryOut(callable.name(), parameters, store + callable.target() + ";");
        } else if (callable.route() == Api.Route.TABLE) {
            tryOut(callable.name(), List.of(), "(void)" + callable.home() + "->" + callable.target() + ";");
        } else if (!unusual.ofCall(callable).isEmpty()) {
            String pointer = "__typeof__(" + callable.target() + ")* nativeports_f = " + callable.target();
            tryOut(callable.name(), parameters, pointer + "; " + store + "nativeports_f" + arguments + ";");
        }
    }

    /** An assertion that a macro's value loses nothing in the result type of the function whose name it has. */
    private static String fits(String value, CType result) {
        if (!(result.resolved() instanceof CType.Basic || result.resolved() instanceof Enumeration)
                || result.resolved() == CType.Basic.VOID) {
            return "";
        }
        String real = "_Generic(%s, float: 1, double: 1, long double: 1, default: 0)";
        // Arithmetic on narrow numbers gives an int, which may not fit. For a bool only its truth matters.
        String size = result.resolved() == CType.Basic.BOOL
                ? "sizeof(int)"
                : "(sizeof nativeports_r < sizeof(int) && _Generic((" + value
                        + "), int: 1, unsigned: 1, default: 0) ? 0 : sizeof(nativeports_r + 0))";
        return " _Static_assert(sizeof((" + value + ") + 0) <= " + size + " && " + real.formatted("(" + value + ")")
                + " <= " + real.formatted("nativeports_r") + ", \"\");";
    }

    private void tryOut(String name, List<CType.Parameter> parameters, String statement) {
        String head = new CType.Function(CType.Basic.VOID, parameters, false).declare("nativeports_try_" + name);
        queries.tryOut(name, "static __inline " + head + " { " + statement + " }");
    }

    private void askSize(CType type) {
        String name = type.declare("");
        String twin = "";
        if (type instanceof Enumeration enumeration && isNameless(enumeration)) {
            name = "nativeports_enum_" + enumeration.constants().get(0).name();
            twin = "typedef " + enumeration.twin("nativeports_twin_") + " " + name + "; ";
        }
        alignedNames(type).stream()
                .filter(other -> !subject(other).equals(subject(type)))
                .forEach(this::askSize);
        queries.askAfter(
                twin,
                subject(type),
                "sizeof(" + name + ")",
                "nativeports_alignof(" + name + ")",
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
