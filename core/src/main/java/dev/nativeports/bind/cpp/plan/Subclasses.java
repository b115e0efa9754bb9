package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.BoundType;
import dev.nativeports.bind.cpp.map.Keys;
import dev.nativeports.bind.cpp.map.Names;
import dev.nativeports.bind.cpp.map.Unbindable;
import dev.nativeports.bind.cpp.map.Upcall;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppFunction.Mark;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.Place;
import dev.nativeports.bind.emit.JavaText;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import nativeports.runtime.internal.cpp.Overrides;

/** Plans the C++ class whose virtual functions call a Java subclass, and the Java that serves it. */
final class Subclasses {
    private final Context context;
    private final Scope scope;
    private final Scope.Owner owner;
    private final String name;

    /**
     * A virtual function, and the last class that overrides it.
     *
     * @param hasRival whether another base has its own of that signature, which one override would replace too
     */
    record Virtual(CppFunction function, CppRecord declarer, boolean hasRival) {
        /** Why no derived class can override it and still call it, if so. */
        Optional<String> obstacle() {
            boolean isPrivate = !function.is(Mark.PURE) && function.place().access() == Place.Access.PRIVATE;
            return Optional.ofNullable(
                    function.is(Mark.FINAL)
                            ? "it is final"
                            : isPrivate ? "it is private" : hasRival ? "two bases have their own" : null);
        }
    }

    Subclasses(Context context, Scope scope) {
        this.context = context;
        this.scope = scope;
        this.owner = scope.owner().orElseThrow();
        this.name = "np_sub_" + Keys.hex(owner.subclass());
    }

    static List<Virtual> virtuals(CppRecord record, Context context) {
        Map<String, Virtual> found = new LinkedHashMap<>();
        context.api()
                .lineage(record)
                .forEach(each -> each.functions().stream()
                        .filter(function -> function.is(Mark.VIRTUAL) && function.kind() == CppFunction.Kind.METHOD)
                        .forEach(function -> found.merge(
                                function.overridingKey(),
                                new Virtual(function, each, false),
                                (first, later) -> last(first, later, context))));
        return found.values().stream()
                .filter(each -> !each.function().is(Mark.DELETED))
                .toList();
    }

    private static Virtual last(Virtual first, Virtual later, Context context) {
        if (context.api().lineage(first.declarer()).anyMatch(later.declarer()::equals)) {
            return first;
        } else if (context.api().lineage(later.declarer()).anyMatch(first.declarer()::equals)) {
            return later;
        }
        // One that is pure must be overridden anyway.
        return later.function().is(Mark.PURE)
                ? later
                : new Virtual(
                        first.function(), first.declarer(), !first.function().is(Mark.PURE));
    }

    static long deleter(BoundType bound) {
        return Keys.of("delete subclass " + bound.name());
    }

    static Optional<Upcall> upcall(CppFunction function, Context context) {
        try {
            return Optional.of(context.codecs()
                    .upcalls()
                    .of(function.signature(), place -> function.declared(place).name()));
        } catch (Unbindable e) {
            return Optional.empty();
        }
    }

    static int slot(String method, Upcall upcall) {
        return Overrides.slot(reflected(method, upcall.types()));
    }

    /** As the runtime makes it of a {@code Method}. */
    private static String reflected(String method, List<String> types) {
        return types.stream()
                .map(type -> Names.erased(type).replaceFirst(".*[.]", ""))
                .collect(Collectors.joining(",", method + "(", ")"));
    }

    void addAll(Signatures signatures) {
        String type = owner.record().spelling();
        add(owner.subclass(), Set.of(), """
                struct %1$s : np_::Peer, %2$s { using np_bound = %2$s; \
                template <class... A> %1$s(np_::In &in, A &&...arguments) : np_::Peer(in), np_bound(std::forward<A>(arguments)...) {}""".formatted(name, type));
        scope.java()
                .members()
                .add(new Member(
                        Member.Section.OVERRIDABLE, "", "", owner.bound().name() + ".class", "", Set.of()));
        List<Map.Entry<String, Offer>> offers = signatures.all();
        virtuals(owner.record(), context).forEach(virtual -> override(virtual, offers));
        add(Keys.of("end of " + name), Set.of(owner.subclass()), Unit.marker(owner.subclass()) + "};");
        String deletion = "delete static_cast<%s *>(np_::from<%s *>(j0)); return 0;"
                .formatted(name, owner.record().spelling());
        context.plan()
                .addEntry(deleter(owner.bound()), Shape.SERVICE, deletion, Set.of(owner.subclass()), scope.group(""));
    }

    private void override(Virtual virtual, List<Map.Entry<String, Offer>> offers) {
        CppFunction function = virtual.function();
        String title = virtual.declarer().spelling() + "::" + function.overridingKey();
        List<Map.Entry<String, Offer>> calling = offers.stream()
                .filter(offer -> offer.getValue().overrides().contains(function.overridingKey()))
                .toList();
        if (virtual.obstacle().isPresent()) {
            if (virtual.hasRival()) {
                context.plan()
                        .outcome(
                                "override " + name + title,
                                "overriding " + title + " in " + owner.record().spelling(),
                                false)
                        .reasons()
                        .add(virtual.obstacle().get());
            }
            refuse(calling);
            return;
        }
        String otherwise = function.is(Mark.PURE)
                ? "np_::pure_virtual(" + JavaText.literal(title) + ");"
                : "using np_base = %s; return this->np_base::%s(%s);"
                        .formatted(
                                virtual.declarer().spelling(),
                                function.name(),
                                forwarded(function).replaceFirst("^, ", ""));
        Outcome outcome = calling.isEmpty() || scope.isInstance()
                ? new Outcome(title, false)
                : context.plan().outcome("override " + title, "overriding " + title, false);
        try {
            Upcall upcall = context.codecs()
                    .upcalls()
                    .of(function.signature(), place -> function.declared(place).name());
            Offer method = calling.stream()
                    .map(Map.Entry::getValue)
                    .filter(offer -> offer.parameters().equals(String.join(",", upcall.types()))
                            && offer.result().equals(upcall.resultType()))
                    .findFirst()
                    .orElseThrow(() -> new Unbindable("no Java method takes what C++ would give it"));
            outcome.ways().add(serve(function, method, upcall, otherwise));
        } catch (Unbindable e) {
            outcome.reasons().add(e.reason());
            if (function.is(Mark.PURE)) {
                add(Keys.of(name + title), Set.of(owner.subclass()), heading(function) + " { " + otherwise + " }");
            }
        }
        if (outcome.ways().isEmpty()) {
            refuse(calling);
        }
    }

    /** Has the constructor of a Java subclass throw if that overrides one of these. */
    private void refuse(List<Map.Entry<String, Offer>> methods) {
        methods.stream()
                .map(offer -> reflected(offer.getValue().name(), parameters(offer.getKey())))
                .forEach(signature -> overridable(signature, Overrides.FIXED, Set.of()));
    }

    private Set<Long> serve(CppFunction function, Offer method, Upcall upcall, String otherwise) {
        String signature = reflected(method.name(), upcall.types());
        int slot = Overrides.slot(signature);
        // Several functions may share one Java method, and differ in how their arguments come.
        List<String> statements = upcall.java("this." + method.name());
        int dispatched = Overrides.slot(signature + statements);
        long key = Keys.of(name + function.overridingKey());
        Set<Long> needs = new HashSet<>(upcall.needs());
        needs.add(owner.subclass());
        add(
                key,
                Set.copyOf(needs),
                "%s { if (np_overrides(%d)) return %s::call<%s>(%snp_id, %d, %s%s); %s }"
                        .formatted(
                                heading(function),
                                slot,
                                upcall.cpp(),
                                function.result().code(),
                                function.is(Mark.CONST) ? "-" : "",
                                dispatched,
                                !function.is(Mark.NOEXCEPT),
                                forwarded(function),
                                otherwise));
        needs.add(key);
        needs.addAll(method.needs());
        String lines = statements.stream().map(line -> "    " + line + "\n").collect(Collectors.joining());
        scope.java()
                .members()
                .add(new Member(
                        Member.Section.DISPATCH,
                        String.valueOf(dispatched),
                        "",
                        "case " + dispatched + ": {\n" + lines + "    return;\n}",
                        "",
                        needs));
        overridable(signature, function.is(Mark.PURE) ? Overrides.PURE : "", needs);
        overridable(signature, Overrides.FIXED, Set.of());
        return needs;
    }

    private void overridable(String signature, String prefix, Set<Long> needs) {
        scope.java()
                .members()
                .add(new Member(
                        Member.Section.OVERRIDABLE, signature, "", JavaText.literal(prefix + signature), "", needs));
    }

    private static List<String> parameters(String signature) {
        String list = signature.substring(signature.indexOf('(') + 1, signature.length() - 1);
        return list.isEmpty() ? List.of() : List.of(list.split(",", -1));
    }

    private static String heading(CppFunction function) {
        String parameters = IntStream.range(0, function.parameterTypes().size())
                .mapToObj(i -> function.parameterTypes().get(i).code() + " np_" + i)
                .collect(Collectors.joining(", "));
        return function.result().code() + " " + function.name() + "(" + parameters
                + (function.signature().isVariadic() ? ", ...)" : ")")
                + (function.is(Mark.CONST) ? " const" : "")
                + (function.is(Mark.FOR_LVALUES) ? " &" : function.is(Mark.FOR_RVALUES) ? " &&" : "")
                + (function.is(Mark.NOEXCEPT) ? " noexcept" : "")
                + " override";
    }

    private static String forwarded(CppFunction function) {
        return IntStream.range(0, function.parameterTypes().size())
                .mapToObj(i -> ", std::forward<decltype(np_%1$d)>(np_%1$d)".formatted(i))
                .collect(Collectors.joining());
    }

    private void add(long key, Set<Long> needs, String code) {
        context.plan().add(new Unit(key, scope.group(""), code, needs, Unit.Kind.SUBCLASS));
    }
}
