package dev.nativeports.bind.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A random C library, and a C program and a Java program that use it in the same way. Both print every value that they
 * are given, and have the library's {@code note} print every value that it is given.
 */
public final class RandomLibrary {
    private static final int STEPS_IN_A_CLASS = 100;

    private final StringBuilder header = new StringBuilder(
            "#include <stddef.h>\n#include <stdint.h>\nlong long noted(int index);\nint notes(void);\nvoid take(uint64_t value);\n");
    private final StringBuilder source = new StringBuilder("""
            #include <stdarg.h>
            static long long words[4096];
            static int count;
            static void note(long long word) { words[count++] = word; }
            long long noted(int index) { return words[index]; }
            int notes(void) { int all = count; count = 0; return all; }
            void take(uint64_t value) { note(value); }
            """);

    private final Random random;
    private final RandomTypes types;
    private final List<String> stepsInC = new ArrayList<>();
    private final List<String> stepsInJava = new ArrayList<>();
    private final StringBuilder handlers = new StringBuilder();
    private StringBuilder c;
    private StringBuilder java;

    /** Statements that declare one variable with one value. */
    private record Variable(String c, String java) {}

    public RandomLibrary(long seed, int declarations) {
        random = new Random(seed);
        types = new RandomTypes(random, header);
        for (int i = 0; i < declarations; i++) {
            c = new StringBuilder();
            java = new StringBuilder();
            switch (random.nextInt(12)) {
                case 0 -> enumeration("e" + i);
                case 1 -> constant("C" + i);
                case 2, 3, 4, 5 -> composite("s" + i);
                case 6, 7, 8 -> function("f" + i);
                case 9 -> variadic("v" + i);
                default -> callback("k" + i);
            }
            stepsInC.add("static void step" + i + "(void) { " + c + "end(" + i + "); }\n");
            stepsInJava.add("static void step" + i + "() { " + java + "end(" + i + "); }\n");
        }
    }

    public String header() {
        return header.toString();
    }

    public String source() {
        return "#include <demo.h>\n" + source;
    }

    public String programInC() {
        return """
                #include <stdio.h>
                #include <demo.h>
                static void put(long long word) { printf("%lld ", word); }
                static void end(int step) { for (int i = 0, n = notes(); i < n; i++) put(noted(i)); printf("in %d\\n", step); }
                """ + handlers + String.join("", stepsInC) + "int main(void) {\n" + calls(0, stepsInC.size()) + "}\n";
    }

    public String programInJava() {
        StringBuilder text = new StringBuilder("""
                import static nativeports.demo.Demo.*;
                public class Differential {
                static final StringBuilder LINE = new StringBuilder();
                static void put(long word) { LINE.append(word).append(' '); }
                static void end(int step) { for (int i = 0, n = notes(); i < n; i++) put(noted(i)); System.out.println(LINE + "in " + step); LINE.setLength(0); }
                """);
        StringBuilder main = new StringBuilder();
        for (int from = 0; from < stepsInJava.size(); from += STEPS_IN_A_CLASS) {
            int to = Math.min(stepsInJava.size(), from + STEPS_IN_A_CLASS);
            text.append("static class From" + from + " {\n" + String.join("", stepsInJava.subList(from, to)))
                    .append("static void run() {\n" + calls(from, to) + "}}\n");
            main.append("From" + from + ".run();\n");
        }
        return text + "public static void main(String[] args) {\n" + main + "}}\n";
    }

    private static String calls(int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> "step" + i + "();\n").collect(Collectors.joining());
    }

    private void enumeration(String name) {
        Scalar type = types.enumeration(name);
        both("put(" + name + "_LEAST); ");
        c.append("put(" + name + "_MOST); ");
        java.append("put(" + name + "_MOST" + (type.bits() == 32 && !type.signed() ? "_L" : "") + "); ");
    }

    private void constant(String name) {
        long value = random.nextBoolean() ? 1L << random.nextInt(64) : random.nextLong() >>> random.nextInt(40);
        boolean narrow = value >>> 32 == 0;
        header.append("#define " + name + " 0x" + Long.toHexString(value)
                + types.oneOf(List.of("", "u", narrow ? "U" : "ULL")) + "\n");
        c.append("put(" + name + "); ");
        java.append("put(" + name + (narrow && (int) value < 0 ? "_L" : "") + "); ");
        both("take(" + name + "); ");
    }

    private void composite(String name) {
        RandomType type = types.composite(name);
        define(
                "void " + name + "_swap(" + name + " *pair)",
                shown("note", type, "pair[1]") + variable(type, "fresh").c() + "pair[0] = fresh;");
        declare(type, "value");
        c.append(name + " pair[2]; pair[1] = value; " + name + "_swap(pair); put(sizeof value); "
                + shown("put", type, "pair[0]"));
        java.append(name + " pair = new " + name + "(2); pair.getPointer(1).put(value); " + name
                + "_swap(pair); put(value.sizeof()); " + shownInJava(type, "pair"));
    }

    private void function(String name) {
        List<RandomType> parameters = parameters();
        RandomType result = types.any();
        String body = eachOf(parameters, "", (type, each) -> shown("note", type, each))
                + variable(result, "r").c() + "return r;";
        if (random.nextInt(8) == 0) {
            header.append("static inline " + prototype(result, name, parameters) + " { "
                    + body.replace("note(", "take(") + " }\n");
        } else {
            define(prototype(result, name, parameters), body);
        }
        call(name, parameters, result);
    }

    /** The variable arguments are those that C's promotions leave. */
    private void variadic(String name) {
        List<RandomType> all = new ArrayList<>();
        int fixed = 1 + random.nextInt(9);
        List<Scalar> promoted = Scalar.ALL.stream()
                .filter(type -> type.bits() >= 32 || type.c().equals("double"))
                .toList();
        for (int count = fixed + random.nextInt(20); all.size() < count; ) {
            all.add(types.oneOf(promoted));
        }
        StringBuilder body = new StringBuilder("va_list rest; va_start(rest, a" + (fixed - 1) + "); ");
        for (int i = 0; i < all.size(); i++) {
            body.append(shown(
                    "note",
                    all.get(i),
                    i < fixed ? "a" + i : "va_arg(rest, " + all.get(i).c() + ")"));
        }
        Scalar result = types.oneOf(promoted);
        String prototype = prototype(result, name, all.subList(0, fixed));
        define(
                prototype.substring(0, prototype.length() - 1) + ", ...)",
                body + variable(result, "r").c() + "return r;");
        call(name, all, result);
    }

    private void callback(String name) {
        List<RandomType> parameters = parameters();
        RandomType result = types.any();
        header.append("typedef " + prototype(result, "(*" + name + ")", parameters) + ";\n");
        String arguments = eachOf(parameters, ", ", (type, each) -> each);
        define(
                "void " + name + "_call(" + name + " f)",
                eachOf(parameters, "", (type, each) -> variable(type, each).c()) + result.c() + " r = f(" + arguments
                        + "); " + shown("note", result, "r"));
        Variable answer = variable(result, "r");
        handlers.append("static " + prototype(result, name + "_handler", parameters) + " { "
                + eachOf(parameters, "", (type, each) -> shown("put", type, each)) + answer.c() + "return r; }\n");
        c.append(name + "_call(" + name + "_handler); ");
        java.append("try (" + name + " f = " + name + ".of((" + arguments + ") -> { "
                + eachOf(parameters, "", RandomLibrary::shownInJava) + answer.java() + "return r; })) { " + name
                + "_call(f); } ");
    }

    private void call(String name, List<RandomType> parameters, RandomType result) {
        for (int i = 0; i < parameters.size(); i++) {
            declare(parameters.get(i), "a" + i);
        }
        String call = " r = " + name + "(" + eachOf(parameters, ", ", (type, each) -> each) + "); ";
        c.append(result.c() + call + shown("put", result, "r"));
        java.append(result.java() + call + shownInJava(result, "r"));
    }

    private List<RandomType> parameters() {
        return IntStream.range(0, random.nextInt(random.nextBoolean() ? 4 : 14))
                .mapToObj(i -> types.any())
                .toList();
    }

    private static String prototype(RandomType result, String name, List<RandomType> parameters) {
        String list = eachOf(parameters, ", ", (type, each) -> type.c() + " " + each);
        return result.c() + " " + name + "(" + (list.isEmpty() ? "void" : list) + ")";
    }

    private static String eachOf(
            List<RandomType> parameters, String separator, BiFunction<RandomType, String, String> text) {
        return IntStream.range(0, parameters.size())
                .mapToObj(i -> text.apply(parameters.get(i), "a" + i))
                .collect(Collectors.joining(separator));
    }

    private void define(String prototype, String body) {
        header.append(prototype + ";\n");
        source.append(prototype + " { " + body + " }\n");
    }

    private void both(String statement) {
        c.append(statement);
        java.append(statement);
    }

    private void declare(RandomType type, String name) {
        Variable variable = variable(type, name);
        c.append(variable.c());
        java.append(variable.java());
    }

    private Variable variable(RandomType type, String name) {
        if (type instanceof Scalar scalar) {
            Scalar.Literal value = scalar.literal(random);
            return new Variable(
                    type.c() + " " + name + " = " + value.c() + "; ",
                    type.java() + " " + name + " = " + value.java() + "; ");
        }
        StringBuilder inC = new StringBuilder(type.c() + " " + name + " = {0}; ");
        StringBuilder inJava = new StringBuilder(type.java() + " " + name + " = new " + type.java() + "(); ");
        for (RandomType.Leaf leaf : type.leaves()) {
            Scalar.Literal value = leaf.type().literal(random);
            inC.append(name + leaf.path() + " = " + value.c() + "; ");
            inJava.append(name + leaf.setter().formatted(value.java()) + "; ");
        }
        return new Variable(inC.toString(), inJava.toString());
    }

    private static String shown(String function, RandomType type, String value) {
        return type.leaves().stream()
                .map(leaf -> function + "(" + leaf.type().wordInC(value + leaf.path()) + "); ")
                .collect(Collectors.joining());
    }

    private static String shownInJava(RandomType type, String value) {
        return type.leaves().stream()
                .map(leaf -> "put(" + leaf.type().wordInJava(value + leaf.getter()) + "); ")
                .collect(Collectors.joining());
    }
}
