package dev.nativeports.bind.cpp.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A class, a struct or a union. The reader fills it in, over several runs. */
public final class CppRecord {
    private final CppType type;
    private final List<Base> bases = new ArrayList<>();
    private final List<CppVariable> variables = new ArrayList<>();
    private final Map<String, CppFunction> functions = new LinkedHashMap<>();
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private boolean isFinal;
    private @Nullable CppType element;

    /** A direct base. */
    public record Base(CppType type, boolean isPublic) {}

    public CppRecord(CppType type) {
        this.type = type.withConst(false);
    }

    public CppType type() {
        return type;
    }

    public String spelling() {
        return type.spelling();
    }

    public List<Base> bases() {
        return bases;
    }

    public List<CppVariable> variables() {
        return variables;
    }

    public List<CppFunction> functions() {
        return List.copyOf(functions.values());
    }

    public void add(CppFunction function) {
        functions.putIfAbsent(function.id(), function);
    }

    public void replace(CppFunction function) {
        functions.replace(function.id(), function);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** Adds the traits whose bits are set. */
    public void learn(long bits) {
        Trait[] all = Trait.values();
        BitSet.valueOf(new long[] {bits}).stream().forEach(bit -> traits.add(all[bit]));
    }

    public void forget(Trait trait) {
        traits.remove(trait);
    }

    /** The one that it declares. */
    public Optional<CppFunction> copyConstructor() {
        return functions.values().stream()
                .filter(each -> each.kind() == CppFunction.Kind.CONSTRUCTOR
                        && !each.isTemplate()
                        && each.instance() == null
                        && each.required() == 1)
                .filter(each -> each.parameterTypes().get(0).is(CppType.Kind.REFERENCE)
                        && each.parameterTypes().get(0).part().spelling().equals(spelling()))
                .findFirst();
    }

    public boolean isFinal() {
        return isFinal;
    }

    public void beFinal() {
        isFinal = true;
    }

    /** What its iterators give. */
    public Optional<CppType> element() {
        return Optional.ofNullable(element).filter(found -> is(Trait.ITERABLE) && !found.is(CppType.Kind.VOID));
    }

    public void element(CppType found) {
        element = found;
    }
}
