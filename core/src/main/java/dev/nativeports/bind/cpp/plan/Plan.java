package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.BoundType;
import dev.nativeports.bind.cpp.map.Keys;
import dev.nativeports.bind.cpp.model.TypeNames;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The Java and the C++ of one port on one target, before anything is compiled. */
public final class Plan {
    /** The simple name of the class with the native methods. */
    public static final String LAYER = "Layer$";

    /** The keys from here on are those of the functions that get the message of an exception. */
    public static final long FIRST_DESCRIBER = 16;

    private final String layer;
    private final TypeNames typeNames;
    private final Map<String, JavaType> types = new LinkedHashMap<>();
    private final Map<Long, Unit> units = new LinkedHashMap<>();
    private final Map<String, Outcome> outcomes = new LinkedHashMap<>();
    private final Set<Shape> shapes = new HashSet<>(List.of(Shape.SERVICE, Shape.QUESTION));
    private final Map<String, Shared> shared = new LinkedHashMap<>();

    private boolean takesFunctionPointers;

    /** What a port that builds on this one needs of a class: its own methods by signature. */
    public record Shared(BoundType type, Map<String, Offer> methods) {}

    Plan(String portPackage, TypeNames typeNames) {
        this.layer = portPackage + "." + LAYER;
        this.typeNames = typeNames;
    }

    /** The code of some pieces, after what they need declared. */
    public String withDeclarations(String code) {
        return typeNames.declarations(code) + code;
    }

    public Map<String, JavaType> types() {
        return types;
    }

    public Map<Long, Unit> units() {
        return units;
    }

    public Map<String, Outcome> outcomes() {
        return outcomes;
    }

    public boolean takesFunctionPointers() {
        return takesFunctionPointers;
    }

    void takeFunctionPointers() {
        takesFunctionPointers = true;
    }

    public Set<Shape> shapes() {
        return shapes;
    }

    /** By the C++ type's spelling. */
    public Map<String, Shared> shared() {
        return shared;
    }

    String layer() {
        return layer + ".LAYER";
    }

    JavaType add(JavaType type) {
        types.put(type.name(), type);
        return type;
    }

    void add(Unit unit) {
        units.putIfAbsent(unit.key(), unit);
    }

    /** Adds a function that Java calls. Its numbers are {@code j0} and so on, and its arrays {@code o0} and so on. */
    void addEntry(long key, Shape shape, String body, Set<Long> needs, String group) {
        String parameters = Stream.of(
                        Stream.of("JNIEnv *env"),
                        IntStream.range(0, shape.words()).mapToObj(i -> "jlong j" + i),
                        IntStream.range(0, shape.arrays()).mapToObj(i -> "jobject o" + i))
                .flatMap(words -> words)
                .collect(Collectors.joining(", "));
        String code = "NP_ENTRY %s np_%s(%s) { %s }"
                .formatted(shape.givesBytes() ? "jobject" : "jlong", Keys.hex(key), parameters, body);
        add(new Unit(key, group, code, needs, Unit.Kind.ENTRY));
    }

    Outcome outcome(String id, String title, boolean isFunction) {
        return outcomes.computeIfAbsent(id, key -> new Outcome(title, isFunction));
    }

    /** The Java for the address of a function. */
    String function(long key) {
        return layer + ".at(" + Member.INDEX + ", " + Keys.literal(key) + ")";
    }

    /** The Java that calls a function. Its address is the last of the arguments. */
    String call(Shape shape, List<String> arguments) {
        shapes.add(shape);
        return layer + "." + shape.name() + "(" + String.join(", ", arguments) + ")";
    }
}
