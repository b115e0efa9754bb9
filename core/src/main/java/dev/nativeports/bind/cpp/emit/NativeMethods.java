package dev.nativeports.bind.cpp.emit;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.cpp.plan.Plan;
import dev.nativeports.bind.cpp.plan.Shape;
import dev.nativeports.bind.emit.Generated;
import dev.nativeports.bind.emit.Thunks;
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
    public static final String SHARED = "natives.cpp";
    public static final String SHAPES = "shapes.cpp";

    /** Only a library that takes a function pointer needs it. */
    public static final String POINTERS = "pointers.c";

    private static final String RUNNING = "running.h";
    private static final String SUPPORT = "nativeports-layer.h";
    public static final String INCLUDE_SUPPORT = "#include \"" + SUPPORT + "\"\n";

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

    /** Writes {@link #SHARED}, {@link #POINTERS} and the header of every generated file, which depend on no declaration. */
    public static void writeShared(CompilerWorkspace workspace, String port, String portPackage) {
        workspace.write(
                SUPPORT,
                resource("wire.h").text()
                        + resource("codecs.h").text()
                        + resource("callbacks.h").render(Map.of("slots", String.valueOf(Thunks.SLOTS))));
        workspace.write(POINTERS, resource(POINTERS).render(Map.of("thunks", Thunks.text("np_pointer_"))));
        String exit = Template.resource(Generated.class, "exit.h").text();
        workspace.write(
                SHARED,
                resource(SHARED)
                        .render(Map.of(
                                "port",
                                port,
                                "support",
                                SUPPORT,
                                "exit",
                                exit,
                                "running",
                                resource(RUNNING).text(),
                                "prefix",
                                prefix(portPackage))));
    }

    public void writeShapes(CompilerWorkspace workspace) {
        workspace.write(
                SHAPES,
                resource(SHAPES)
                        .render(Map.of(
                                "port",
                                port,
                                "prefix",
                                prefix(portPackage),
                                "running",
                                resource(RUNNING).text(),
                                "shapes",
                                each(NativeMethods::cpp))));
    }

    private static String prefix(String portPackage) {
        return "Java_"
                + (portPackage + "." + Plan.LAYER + ".")
                        .replace("_", "_1")
                        .replace("$", "_00024")
                        .replace('.', '_');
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
        return "NP_SHAPE(%s, %s, (JNIEnv *env, jclass%s, jlong function), (JNIEnv *%s), (env%s), 0%s)\n"
                .formatted(
                        shape.givesBytes() ? "jobject" : "jlong",
                        shape.name(),
                        list(shape, ", jlong j%d", ", jobject o%d"),
                        list(shape, ", jlong", ", jobject"),
                        list(shape, ", j%d", ", o%d"),
                        list(shape, ", j%d", ""));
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
