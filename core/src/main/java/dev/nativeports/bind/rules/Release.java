package dev.nativeports.bind.rules;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.HandleCatalog;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.api.TypeCatalog;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How a result is freed.
 *
 * @param function what a rule names; without one it is the method {@code owned} of the result's class, or C's {@code free}
 * @param arguments the call's parameters that the function takes before what it frees
 */
public record Release(Kind kind, Api.@Nullable Callable function, List<Integer> arguments) {
    public enum Kind {
        /** By the destructor of its type. */
        DESTRUCTOR,
        /** By the function, when it is closed. */
        ON_CLOSE,
        /** It is Java's struct, whose contents the function frees when it is closed. */
        CONTENTS,
        /** By the function, once it has been copied. */
        AT_ONCE
    }

    /** A result or an output, with the type that C gives it. {@code copied} says that Java gets text or bytes. */
    record Place(int index, CType type, boolean copied, boolean allocatedByJava) {}

    /** For an entry of {@code owned}. */
    static Map<Integer, Release> byDestructors(InterfaceAnalysis analysis, Api.Callable function, List<Place> places)
            throws Misfit {
        Map<Integer, Release> releases = new TreeMap<>();
        for (Place place : places) {
            if (!place.copied() && !place.allocatedByJava()) {
                byDestructor(analysis, place.type()).ifPresent(release -> releases.put(place.index(), release));
            }
        }
        if (releases.isEmpty()) {
            throw new Misfit(
                    function.name()
                            + (places.stream().anyMatch(place -> place.type().pointee() != null)
                                    ? " gives nothing that has a destructor"
                                    : " gives no pointer"),
                    "name its output in outputs, and the function that frees it in destructors, or for text and plain memory in frees");
        }
        return releases;
    }

    /** For a rule that names the function which frees. Without {@code free}, that is C's own function. */
    static Map<Integer, Release> byFunction(
            InterfaceAnalysis analysis, Api.Callable function, List<Place> places, Api.@Nullable Callable free)
            throws Misfit {
        Map<Integer, Release> releases = new TreeMap<>();
        List<CType.Parameter> theirs = free == null
                ? List.of(new CType.Parameter("", new CType.Pointer(CType.Basic.VOID)))
                : free.type().parameters();
        CType taken = theirs.get(theirs.size() - 1).type();
        List<Integer> arguments = new ArrayList<>();
        for (CType.Parameter before : theirs.subList(0, theirs.size() - 1)) {
            arguments.add(
                    ValueFinder.argumentFor(analysis, function, before.type())
                            .orElseThrow(
                                    () -> new Misfit(
                                            function.name() + " has no "
                                                    + before.type().declare("")
                                                    + " for the function that frees its result",
                                            "write a function that takes last what it frees, and before that only handles of the call")));
        }
        for (Place place : places) {
            CType target = place.allocatedByJava() && place.type().pointee() == null
                    ? place.type().resolved()
                    : place.type().pointee();
            boolean exact = target != null
                    && target != CType.Basic.VOID
                    && (target.equals(taken.pointee())
                            || target.equals(taken.resolved())
                            || (!place.allocatedByJava()
                                    && target instanceof Aggregate
                                    && taken.pointee() != null
                                    && target.equals(taken.pointee().pointee())));
            boolean borrowed =
                    place.type().declaredPointee().filter(CType::isConst).isPresent() && places.size() > 1;
            boolean closable = place.copied() || target instanceof Aggregate || target == CType.Basic.VOID;
            boolean loose = taken.pointee() == CType.Basic.VOID
                    && !place.allocatedByJava()
                    && (place.copied()
                            || places.size() == 1
                            || byDestructor(analysis, place.type()).isEmpty());
            if (closable && !borrowed && (exact || loose)) {
                releases.put(
                        place.index(),
                        new Release(
                                place.copied() ? Kind.AT_ONCE : place.allocatedByJava() ? Kind.CONTENTS : Kind.ON_CLOSE,
                                free,
                                arguments));
            }
        }
        if (releases.isEmpty()) {
            throw new Misfit(
                    function.name() + " gives no text, struct or void * that " + (free == null ? "free" : free.name())
                            + " takes",
                    "name its output in outputs. Bytes are freed once they are copied, so they must be text, which pointers prevents, or be in lengths.");
        }
        return releases;
    }

    /** The struct or the handle's typedef that a pointer's class stands for. */
    public static Optional<CType> freed(InterfaceAnalysis analysis, CType pointer) {
        return pointer.pointee() instanceof Aggregate struct
                ? Optional.of(struct)
                : analysis.catalog().handles().of(pointer).map(HandleCatalog.Handle::typedef);
    }

    /** A dependency's class has the destructor that its own port names. */
    private static Optional<Release> byDestructor(InterfaceAnalysis analysis, CType pointer) {
        TypeCatalog catalog = analysis.catalog();
        Optional<CType> freed = freed(analysis, pointer);
        String name = catalog.handles()
                .of(pointer)
                .map(HandleCatalog.Handle::name)
                .or(() -> freed.flatMap(catalog::classOf))
                .orElse("");
        boolean has = name.contains(".")
                ? catalog.hasImportedDestructor(name)
                : !name.isEmpty()
                        && freed.filter(type -> !analysis.destructors(type).isEmpty())
                                .isPresent();
        return has ? Optional.of(new Release(Kind.DESTRUCTOR, null, List.of())) : Optional.empty();
    }
}
