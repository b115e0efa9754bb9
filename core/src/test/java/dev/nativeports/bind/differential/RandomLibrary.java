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

    private static final String HEADER = """
            #include <stddef.h>
            #include <stdint.h>
            long long noted(int index);
            int notes(void);
            void take(uint64_t value);
            void take_text(const char *text);
            void take_bytes(const void *bytes, int count);
            """;

    private static final String SOURCE = """
            #define DEMO_BUILD
            #include "demo.h"
            #include <stdarg.h>
            static long long words[4096];
            static int count;
            static void note(long long word) { words[count++] = word; }
            long long noted(int index) { return words[index]; }
            int notes(void) { int all = count; count = 0; return all; }
            void take(uint64_t value) { note(value); }
            void take_text(const char *text) { while (*text) note((unsigned char)*text++); }
            void take_bytes(const void *bytes, int count) { for (int i = 0; i < count; i++) note(((unsigned char *)bytes)[i]); }
            """;

    /** The linker script for a library that is not for Windows. */
    public static final String VERSIONS = "OLD { };\nNEW { } OLD;\n";

    private final Draft draft;
    private final Random random;
    private final RandomTypes types;
    private final StringBuilder c;
    private final StringBuilder java;
    private final List<String> stepsInC = new ArrayList<>();
    private final List<String> stepsInJava = new ArrayList<>();

    public RandomLibrary(long seed, int declarations, Dialect dialect) {
        draft = new Draft(seed, dialect);
        random = draft.random;
        types = draft.types;
        c = draft.c;
        java = draft.java;
        RandomMacros macros = new RandomMacros(draft);
        RandomSymbols symbols = new RandomSymbols(draft);
        for (int i = 0; i < declarations; i++) {
            switch (random.nextInt(22)) {
                case 0 -> enumeration("e" + i);
                case 1, 2, 3, 4 -> macros.any("M" + i);
                case 5, 6, 7, 8 -> composite("s" + i);
                case 9, 10, 11 -> function("f" + i);
                case 12 -> variadic("v" + i);
                case 13, 14 -> callback("k" + i);
                case 15, 16 -> symbols.variable("g" + i);
                case 17, 18 -> symbols.function("n" + i);
                case 19 -> unary("u" + i, types.oneOf(Lanes.ALL), "");
                case 20 -> vector("x" + i);
                default -> ordered("o" + i);
            }
            stepsInC.add("static void step" + i + "(void) { " + c + "end(" + i + "); }\n");
            stepsInJava.add("static void step" + i + "() { " + java + "end(" + i + "); }\n");
            c.setLength(0);
            java.setLength(0);
        }
    }

    public String header() {
        return HEADER + Lanes.TYPEDEFS + draft.header;
    }

    public String source() {
        return SOURCE + draft.source;
    }

    /** The declarations that the library lacks. */
    public List<String> unbound() {
        return draft.unbound;
    }

    /** The lines that differ between what the programs printed, each with a line for every step. */
    public List<String> differences(List<String> inC, List<String> inJava) {
        if (inC.size() != stepsInC.size() || inJava.size() != inC.size()) {
            return List.of("C printed " + inC + "\nand Java " + inJava);
        }
        return IntStream.range(0, inC.size())
                .filter(i -> !inC.get(i).equals(inJava.get(i)))
                .mapToObj(i -> "\nC:    " + inC.get(i) + "\nJava: " + inJava.get(i) + "\n" + stepsInC.get(i))
                .toList();
    }

    /** The C program, which starts at a function of this name. */
    public String programInC(String main) {
        return """
                #include <stdio.h>
                #ifndef _WIN32
                #include <pthread.h>
                #endif
                #include "demo.h"
                static void put(long long word) { printf("%lld ", word); }
                static void end(int step) { for (int i = 0, n = notes(); i < n; i++) put(noted(i)); printf("in %d\\n", step); }
                """ + draft.helpers + String.join("", stepsInC) + "int " + main + "(void) {\n"
                + calls(0, stepsInC.size()) + "return fflush(stdout); }\n";
    }

    public String programInJava() {
        StringBuilder text = new StringBuilder("""
                import static nativeports.demo.Demo.*;
                import org.bytedeco.javacpp.BytePointer;
                public class Differential {
                static void elsewhere(Runnable task) { java.util.concurrent.CompletableFuture.runAsync(task, run -> new Thread(run).start()).join(); }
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
        draft.both("put(" + name + "_LEAST); ");
        c.append("put(" + name + "_MOST); ");
        java.append("put(" + name + "_MOST" + (type.bits() == 32 && !type.signed() ? "_L" : "") + "); ");
    }

    /** Such functions differ only in their one type. */
    private void unary(String name, RandomType type, String attribute) {
        draft.define(
                attribute + prototype(type, name, List.of(type)),
                Draft.shown("note", type, "a0") + draft.variable(type, "r").c() + "return r;");
        call(name, List.of(type), type);
    }

    private void vector(String name) {
        if (!draft.dialect.avx()) {
            unary(name, types.oneOf(Lanes.ALL), "");
            return;
        }
        String avx = "__attribute__((target(\"avx\"))) ";
        unary(name, Lanes.AVX, avx);
        draft.helpers.append(avx + "static void " + name + "_caller(void) { " + c + "}\n");
        c.replace(0, c.length(), name + "_caller(); ");
    }

    /** A struct whose every byte is compared, in another byte order where the compiler has that. */
    private void ordered(String name) {
        String order = draft.dialect.byteOrder() ? ", scalar_storage_order(\"big-endian\")" : "";
        StringBuilder members = new StringBuilder();
        List<RandomType.Leaf> leaves = new ArrayList<>();
        for (int i = random.nextInt(5); i >= 0; i--) {
            Scalar type = types.oneOf(types.scalars().stream()
                    .filter(each -> !each.c().equals("long double"))
                    .toList());
            boolean array = random.nextInt(3) == 0;
            members.append(type.c() + " m" + i + (array ? "[2]; " : "; "));
            for (String index : array ? List.of("0", "1") : List.of("")) {
                leaves.add(new RandomType.Leaf(
                        type,
                        ".m" + i + (array ? "[" + index + "]" : ""),
                        ".m" + i + "(" + index + ")",
                        ".m" + i + "(" + (array ? index + ", " : "") + "%s)"));
            }
        }
        draft.header.append("typedef struct __attribute__((packed" + order + ")) { " + members + "} " + name + ";\n");
        RandomType type = new RandomType.Composite(name, name, leaves);
        draft.declare(type, "v");
        c.append("take_bytes(&v, sizeof v); " + Draft.shown("put", type, "v"));
        java.append("take_bytes(v, v.sizeof()); " + Draft.shownInJava(type, "v"));
    }

    private void composite(String name) {
        RandomType type = types.composite(name);
        draft.define(
                "void " + name + "_swap(" + name + " *pair)",
                Draft.shown("note", type, "pair[1]")
                        + draft.variable(type, "fresh").c() + "pair[0] = fresh;");
        draft.declare(type, "value");
        c.append(name + " pair[2]; pair[1] = value; " + name + "_swap(pair); put(sizeof value); "
                + Draft.shown("put", type, "pair[0]"));
        java.append(name + " pair = new " + name + "(2); pair.getPointer(1).put(value); " + name
                + "_swap(pair); put(value.sizeof()); " + Draft.shownInJava(type, "pair"));
    }

    private void function(String name) {
        List<RandomType> parameters = parameters();
        RandomType result = types.any();
        String body = eachOf(parameters, "", (type, each) -> Draft.shown("note", type, each))
                + draft.variable(result, "r").c() + "return r;";
        if (random.nextInt(8) == 0) {
            draft.header.append("static inline " + prototype(result, name, parameters) + " { "
                    + body.replace("note(", "take(") + " }\n");
        } else {
            draft.define(prototype(result, name, parameters), body);
        }
        call(name, parameters, result);
    }

    /** The variable arguments are those that C's promotions leave. */
    private void variadic(String name) {
        List<RandomType> all = new ArrayList<>();
        int fixed = 1 + random.nextInt(9);
        List<Scalar> promoted = types.scalars().stream()
                .filter(type -> type.bits() >= 32 || type.c().equals("double"))
                .toList();
        for (int count = fixed + random.nextInt(20); all.size() < count; ) {
            all.add(types.oneOf(promoted));
        }
        StringBuilder body = new StringBuilder("va_list rest; va_start(rest, a" + (fixed - 1) + "); ");
        for (int i = 0; i < all.size(); i++) {
            body.append(Draft.shown(
                    "note",
                    all.get(i),
                    i < fixed ? "a" + i : "va_arg(rest, " + all.get(i).c() + ")"));
        }
        Scalar result = types.oneOf(promoted);
        String prototype = prototype(result, name, all.subList(0, fixed));
        draft.define(
                prototype.substring(0, prototype.length() - 1) + ", ...)",
                body + draft.variable(result, "r").c() + "return r;");
        call(name, all, result);
    }

    private void callback(String name) {
        List<RandomType> parameters = parameters();
        RandomType result = types.any();
        draft.header.append("typedef " + prototype(result, "(*" + name + ")", parameters) + ";\n");
        String arguments = eachOf(parameters, ", ", (type, each) -> each);
        draft.define(
                "void " + name + "_call(" + name + " f)",
                eachOf(
                                parameters,
                                "",
                                (type, each) -> draft.variable(type, each).c()) + result.c() + " r = f(" + arguments
                        + "); " + Draft.shown("note", result, "r"));
        Draft.Variable answer = draft.variable(result, "r");
        draft.helpers.append("static " + prototype(result, name + "_handler", parameters) + " { "
                + eachOf(parameters, "", (type, each) -> Draft.shown("put", type, each)) + answer.c()
                + "return r; }\n");
        c.append(name + "_call(" + name + "_handler); ");
        java.append("try (" + name + " f = " + name + ".of((" + arguments + ") -> { "
                + eachOf(parameters, "", Draft::shownInJava) + answer.java() + "return r; })) { " + name
                + "_call(f); } ");
    }

    private void call(String name, List<RandomType> parameters, RandomType result) {
        for (int i = 0; i < parameters.size(); i++) {
            draft.declare(parameters.get(i), "a" + i);
        }
        String call = " r = " + name + "(" + eachOf(parameters, ", ", (type, each) -> each) + "); ";
        c.append(result.c() + call + Draft.shown("put", result, "r"));
        java.append(result.java() + call + Draft.shownInJava(result, "r"));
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
}
