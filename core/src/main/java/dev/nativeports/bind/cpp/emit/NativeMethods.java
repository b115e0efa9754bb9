package dev.nativeports.bind.cpp.emit;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.cpp.plan.Plan;
import dev.nativeports.bind.cpp.plan.Shape;
import dev.nativeports.bind.emit.Generated;
import dev.nativeports.format.template.Template;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes both sides of a port's native methods. Each calls a generated function by its address, and catches its exceptions. */
public final class NativeMethods {
    public static final String SOURCE = "natives.cpp";

    static final String SUPPORT = "nativeports-layer.h";

    private final String port;
    private final String portPackage;
    private final List<Shape> shapes;

    /** {@code shapes} are those of every target. */
    public NativeMethods(String port, String portPackage, Collection<Shape> shapes) {
        this.port = port;
        this.portPackage = portPackage;
        this.shapes = shapes.stream()
                .distinct()
                .sorted(Comparator.comparing(Shape::name))
                .toList();
    }

    public void writeCpp(CompilerWorkspace workspace, Plan plan) {
        workspace.write(
                SUPPORT,
                Stream.of("wire.h", "codecs.h", "callbacks.h")
                        .map(name -> resource(name).text())
                        .collect(Collectors.joining()));
        String prefix = (portPackage + "." + Plan.LAYER + ".")
                .replace("_", "_1")
                .replace("$", "_00024")
                .replace('.', '_');
        long describers = plan.units().keySet().stream()
                .filter(key -> key <= Integer.MAX_VALUE)
                .count();
        workspace.write(
                SOURCE,
                resource(SOURCE)
                        .render(Map.of(
                                "port", port,
                                "support", SUPPORT,
                                "exit",
                                        Template.resource(Generated.class, "exit.h")
                                                .text(),
                                "firstDescriber", String.valueOf(Plan.FIRST_DESCRIBER),
                                "describers", String.valueOf(describers),
                                "prefix", "Java_" + prefix,
                                "shapes", each(NativeMethods::cpp))));
    }

    /** {@code count} is how many addresses it is to remember. */
    public String java(int count) {
        return resource("Layer.java.txt")
                .render(Map.of(
                        "port",
                        port,
                        "package",
                        portPackage,
                        "name",
                        Plan.LAYER,
                        "runtime",
                        ShippedRuntime.PACKAGE,
                        "count",
                        String.valueOf(count),
                        "shapes",
                        each(shape -> "    public static native %s %s(%slong function);\n"
                                .formatted(
                                        shape.givesBytes() ? "byte[]" : "long",
                                        shape.name(),
                                        list(shape, "long j%d, ", "java.lang.Object o%d, ")))));
    }

    private static String cpp(Shape shape) {
        return "NP_SHAPE(%s, %s, (JNIEnv *env, jclass%s, jlong function), (JNIEnv *%s), (env%s))\n"
                .formatted(
                        shape.givesBytes() ? "jobject" : "jlong",
                        shape.name(),
                        list(shape, ", jlong j%d", ", jobject o%d"),
                        list(shape, ", jlong", ", jobject"),
                        list(shape, ", j%d", ", o%d"));
    }

    private static String list(Shape shape, String word, String array) {
        return Stream.concat(
                        IntStream.range(0, shape.words()).mapToObj(i -> word.replace("%d", String.valueOf(i))),
                        IntStream.range(0, shape.arrays()).mapToObj(i -> array.replace("%d", String.valueOf(i))))
                .collect(Collectors.joining());
    }

    private String each(Function<Shape, String> text) {
        return shapes.stream().map(text).collect(Collectors.joining());
    }

    private static Template resource(String name) {
        return Template.resource(NativeMethods.class, name);
    }
}
