package dev.nativeports.bind.cpp.emit;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.cpp.plan.Outcome;
import dev.nativeports.bind.cpp.plan.Plan;
import dev.nativeports.bind.cpp.plan.Unit;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which pieces of a plan's C++ are left, and why the others are not. */
public final class Survivors {
    private final Plan plan;
    private final Map<Long, String> failures = new HashMap<>();

    public Survivors(Plan plan) {
        this.plan = plan;
    }

    public Plan plan() {
        return plan;
    }

    /** Whether that is news. */
    boolean fail(long key, String reason) {
        return plan.units().containsKey(key) && failures.putIfAbsent(key, reason) == null;
    }

    void failToCompile(long key, String error) {
        fail(key, "it does not compile: " + CompilerErrors.shortened(error));
    }

    public boolean hasAll(Collection<Long> keys) {
        return keys.stream().allMatch(this::has);
    }

    boolean has(long key) {
        return fault(key).isEmpty();
    }

    /** How many public functions that are no templates are bound. */
    public int functions() {
        return (int) plan.outcomes().values().stream()
                .filter(outcome -> outcome.isFunction() && isBound(outcome))
                .count();
    }

    /** One function and its reason, if more are lost to missing symbols than are bound. */
    public Optional<String> unlinked() {
        List<String> lost = plan.outcomes().values().stream()
                .filter(outcome -> outcome.isFunction()
                        && !isBound(outcome)
                        && reason(outcome).startsWith(Outcome.NOT_EXPORTED))
                .map(outcome -> outcome.title() + ": " + reason(outcome))
                .toList();
        return lost.size() > functions() ? lost.stream().findFirst() : Optional.empty();
    }

    public boolean hasAny() {
        return plan.outcomes().values().stream()
                .filter(outcome -> outcome.ways().stream().flatMap(Set::stream).anyMatch(this::isEntry))
                .anyMatch(this::isBound);
    }

    private boolean isEntry(long key) {
        return Optional.ofNullable(plan.units().get(key)).filter(Unit::isEntry).isPresent();
    }

    public List<Bindings.Skipped> skipped() {
        return plan.outcomes().values().stream()
                .filter(outcome -> !isBound(outcome))
                .map(outcome -> new Bindings.Skipped(outcome.title(), reason(outcome)))
                .toList();
    }

    private boolean isBound(Outcome outcome) {
        return outcome.ways().stream().anyMatch(this::hasAll);
    }

    private String reason(Outcome outcome) {
        Stream<String> faults =
                outcome.ways().stream().flatMap(way -> way.stream().sorted()).flatMap(key -> fault(key).stream());
        return Stream.concat(faults, outcome.reasons().stream()).findFirst().orElse("it has no Java method");
    }

    private Optional<String> fault(long key) {
        Unit unit = plan.units().get(key);
        if (unit == null) {
            return Optional.of("a class that it needs is not bound");
        }
        return Optional.ofNullable(failures.get(key))
                .or(() -> unit.needs().stream()
                        .sorted()
                        .flatMap(need -> fault(need).stream())
                        .findFirst());
    }
}
