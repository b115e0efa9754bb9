package dev.nativeports.bind.differential;

import dev.nativeports.bind.differential.CppValue.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A random C++ library of classes, and one program for it in C++ and in Java. Every function logs the object that it was called
 * on and its arguments, and the programs print the log and each result. Both override the virtual functions in a subclass.
 */
public final class RandomClasses {
    private static final int METHODS = 4;

    private final Random random;
    private final StringBuilder header = new StringBuilder();
    private final StringBuilder cpp = new StringBuilder();
    private final StringBuilder java = new StringBuilder();
    private final List<Type> types = new ArrayList<>();

    private record Type(String name, List<Type> bases, List<Method> methods) {
        List<Type> lineage() {
            List<Type> all = new ArrayList<>(List.of(this));
            bases.forEach(base -> all.addAll(base.lineage()));
            return all;
        }
    }

    private record Method(
            String name,
            CppValue result,
            List<CppValue> parameters,
            List<String> declared,
            int required,
            boolean isVirtual,
            String suffix) {}

    public RandomClasses(long seed, int classes) {
        random = new Random(seed);
        IntStream.range(0, classes).forEach(this::addClass);
    }

    /** What goes into the namespace {@code demo}. */
    public String declarations() {
        return header.toString();
    }

    /** Functions {@code step0} and so on, one for each class. */
    public String stepsInCpp() {
        return cpp
                + types.stream()
                        .map(type -> "    step" + type.name() + "();\n")
                        .collect(Collectors.joining("", "int main() {\n", "}\n"));
    }

    public String stepsInJava() {
        return java
                + types.stream()
                        .map(type -> "    step" + type.name() + "();\n")
                        .collect(Collectors.joining("", "public static void main(String[] a) {\n", "}\n"));
    }

    private void addClass(int index) {
        List<Type> bases = new ArrayList<>();
        for (int tries = random.nextInt(3); tries > 0 && !types.isEmpty(); tries--) {
            Type base = types.get(random.nextInt(types.size()));
            if (bases.stream().flatMap(each -> each.lineage().stream()).noneMatch(base.lineage()::contains)) {
                bases.add(base);
            }
        }
        String name = "C" + index;
        Type type = new Type(
                name,
                bases,
                IntStream.range(0, METHODS)
                        .mapToObj(i -> method("m" + index + "_" + i))
                        .toList());
        types.add(type);
        CppValue member = CppValue.any(random, 2);
        String inheritance = bases.stream()
                .map(base -> (random.nextBoolean() ? "virtual " : "") + base.name())
                .collect(Collectors.joining(", "));
        header.append("struct %s%s {\n    long id%s = %d;\n    %s member%3$s = %s;\n"
                .formatted(
                        name,
                        bases.isEmpty() ? "" : " : " + inheritance,
                        name,
                        random.nextInt(),
                        member.cpp(),
                        member.literal(random).cpp()));
        type.methods().forEach(method -> define(type, method));
        header.append("};\n");
        type.methods().stream()
                .filter(Method::isVirtual)
                .forEach(method -> header.append("inline void drive_%s(%s &object) { detail::log(object.%1$s(%s)); }\n"
                        .formatted(
                                method.name(),
                                name,
                                CppValue.join(
                                        arguments(method, method.parameters().size()), Literal::cpp, ", "))));
        addSteps(type, member);
    }

    private Method method(String name) {
        List<CppValue> parameters = IntStream.range(0, random.nextInt(4))
                .mapToObj(i -> CppValue.any(random, 2))
                .toList();
        List<String> declared = IntStream.range(0, parameters.size())
                .mapToObj(i -> (random.nextBoolean() ? "const %s &p" : "%s p")
                                .formatted(parameters.get(i).cpp())
                        + i)
                .toList();
        return new Method(
                name,
                CppValue.any(random, 2),
                parameters,
                declared,
                random.nextInt(parameters.size() + 1),
                random.nextInt(3) == 0,
                random.nextBoolean() ? " const" : "");
    }

    private void define(Type type, Method method) {
        String parameters = IntStream.range(0, method.parameters().size())
                .mapToObj(i -> method.declared().get(i)
                        + (i < method.required()
                                ? ""
                                : " = ("
                                        + method.parameters()
                                                .get(i)
                                                .literal(random)
                                                .cpp() + ")"))
                .collect(Collectors.joining(", "));
        header.append("    %s%s %s(%s)%s { detail::log(id%s%s); return %s; }\n"
                .formatted(
                        method.isVirtual() ? "virtual " : "",
                        method.result().cpp(),
                        method.name(),
                        parameters,
                        method.suffix(),
                        type.name(),
                        names(method, ", "),
                        method.result().literal(random).cpp()));
    }

    private void addSteps(Type type, CppValue member) {
        String name = type.name();
        cpp.append("void step%1$s() {\n    %1$s plain;\n    struct Sub : %1$s {\n".formatted(name));
        java.append("static void step%1$s() {\n    %1$s plain = new %1$s();\n    %1$s sub = new %1$s() {\n"
                .formatted(name));
        type.lineage().stream()
                .flatMap(each -> each.methods().stream())
                .filter(method -> method.isVirtual() && random.nextInt(4) > 0)
                .forEach(method -> override(type, method));
        cpp.append("    } sub;\n");
        java.append("    };\n");
        Literal value = member.literal(random);
        step("say(plain.member%s)".formatted(name), "say(plain.member%s())".formatted(name));
        step("plain.member%s = %s".formatted(name, value.cpp()), "plain.member%s(%s)".formatted(name, value.java()));
        step("say(%s(plain).member%1$s)".formatted(name), "say(new %s(plain).member%1$s())".formatted(name));
        call(type, "");
        cpp.append("}\n");
        java.append("}\n");
    }

    /** Java reaches a base that is not the first through {@code path}. */
    private void call(Type type, String path) {
        for (Method method : type.methods()) {
            List<Literal> arguments = arguments(
                    method,
                    method.required() + random.nextInt(method.parameters().size() - method.required() + 1));
            step(
                    "say(plain.%s(%s))".formatted(method.name(), CppValue.join(arguments, Literal::cpp, ", ")),
                    "say(plain%s.%s(%s))"
                            .formatted(path, method.name(), CppValue.join(arguments, Literal::java, ", ")));
            if (method.isVirtual()) {
                step(
                        "drive_%s(sub), say(0)".formatted(method.name()),
                        "Functions.drive_%s(sub%s); say(0)".formatted(method.name(), path));
            }
        }
        for (Type base : type.bases()) {
            call(base, base.equals(type.bases().get(0)) ? path : path + ".as" + base.name() + "()");
        }
    }

    private void override(Type type, Method method) {
        Literal result = method.result().literal(random);
        boolean callsBase = random.nextBoolean();
        String names = names(method, ", ").replaceFirst(", ", "");
        String parameters = IntStream.range(0, method.parameters().size())
                .mapToObj(i -> method.parameters().get(i).java() + " p" + i)
                .collect(Collectors.joining(", "));
        cpp.append("        %s %s(%s)%s override { %s return %s; }\n"
                .formatted(
                        method.result().cpp(),
                        method.name(),
                        String.join(", ", method.declared()),
                        method.suffix(),
                        says(method),
                        callsBase ? type.name() + "::" + method.name() + "(" + names + ")" : result.cpp()));
        java.append("        @Override public %s %s(%s) { %s return %s; }\n"
                .formatted(
                        method.result().java(),
                        method.name(),
                        parameters,
                        says(method),
                        callsBase ? "super." + method.name() + "(" + names + ")" : result.java()));
    }

    private static String says(Method method) {
        return IntStream.range(0, method.parameters().size())
                .mapToObj(i -> "say(p" + i + ");")
                .collect(Collectors.joining(" ", "say(1); ", ""));
    }

    private static String names(Method method, String before) {
        return IntStream.range(0, method.parameters().size())
                .mapToObj(i -> before + "p" + i)
                .collect(Collectors.joining());
    }

    private List<Literal> arguments(Method method, int count) {
        return method.parameters().stream()
                .limit(count)
                .map(type -> type.literal(random))
                .toList();
    }

    private void step(String inCpp, String inJava) {
        cpp.append("    ").append(inCpp).append(";\n");
        java.append("    ").append(inJava).append(";\n");
    }
}
