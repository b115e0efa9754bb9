package dev.nativeports.bind.differential;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A random C++ type whose values are copied, with its Java type and a maker of equal values in both languages. */
record CppValue(String cpp, String java, String boxed, Function<Random, Literal> literals) {
    /** One value as each language writes it. */
    record Literal(String cpp, String java) {}

    private static final List<CppValue> NUMBERS = List.of(
            new CppValue("bool", "boolean", "Boolean", random -> same(String.valueOf(random.nextBoolean()))),
            integer("signed char", "byte", "Byte"),
            integer("unsigned char", "byte", "Byte"),
            integer("short", "short", "Short"),
            integer("unsigned short", "short", "Short"),
            integer("int", "int", "Integer"),
            integer("unsigned", "int", "Integer"),
            integer("long", "long", "Long"),
            integer("unsigned long long", "long", "Long"),
            real("float", "Float", "f"),
            real("double", "Double", ""));

    private static final CppValue TEXT = new CppValue("std::string", "String", "String", CppValue::text);

    private static final CppValue COLOUR = new CppValue("demo::Colour", "Colour", "Colour", random -> {
        String name = List.of("RED", "GREEN", "BLUE").get(random.nextInt(3));
        return new Literal("demo::Colour::" + name, "Colour." + name);
    });

    private static final CppValue TOKEN = new CppValue("demo::Token", "Token", "Token", random -> {
        int number = random.nextInt(1000);
        return new Literal("demo::Token(" + number + ")", "new Token(" + number + ")");
    });

    static CppValue any(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 6 : 11)) {
            case 0, 1, 2 -> NUMBERS.get(random.nextInt(NUMBERS.size()));
            case 3 -> TEXT;
            case 4 -> COLOUR;
            case 5 -> TOKEN;
            case 6, 7 -> vector(any(random, depth - 1));
            case 8 -> map(any(random, depth - 1));
            case 9 -> optional(any(random, depth - 1));
            default -> pair(any(random, depth - 1), any(random, depth - 1));
        };
    }

    Literal literal(Random random) {
        return literals.apply(random);
    }

    private static Literal same(String text) {
        return new Literal(text, text);
    }

    private static CppValue integer(String cpp, String java, String boxed) {
        return new CppValue(cpp, java, boxed, random -> {
            long bits = List.of(0L, -1L, Long.MAX_VALUE, 0x8000_0000L, 0x8080L, random.nextLong())
                    .get(random.nextInt(6));
            return new Literal("static_cast<%s>(0x%xULL)".formatted(cpp, bits), "((%s) 0x%xL)".formatted(java, bits));
        });
    }

    private static CppValue real(String name, String boxed, String suffix) {
        return new CppValue(
                name,
                name,
                boxed,
                random -> same(String.format(Locale.ROOT, "%.3f", (random.nextInt(8000) - 4000) / 8.0) + suffix));
    }

    /** It may have a zero, and characters of up to four bytes. */
    private static Literal text(Random random) {
        List<Literal> pieces = List.of(
                same("a"),
                same("\\000"),
                same(" word that is long"),
                new Literal("\\303\\244", "\\u00e4"),
                new Literal("\\360\\237\\230\\200", "\\ud83d\\ude00"));
        List<Literal> chosen = IntStream.range(0, random.nextInt(4))
                .mapToObj(i -> pieces.get(random.nextInt(pieces.size())))
                .toList();
        return new Literal(
                "\"" + join(chosen, Literal::cpp, "") + "\"s", "\"" + join(chosen, Literal::java, "") + "\"");
    }

    private static CppValue vector(CppValue element) {
        String cpp = "std::vector<" + element.cpp + ">";
        boolean isArray = NUMBERS.contains(element);
        String java = isArray ? element.java + "[]" : "List<" + element.boxed + ">";
        return new CppValue(cpp, java, java, random -> {
            List<Literal> all = element.some(random);
            return new Literal(
                    "demo::detail::all<" + cpp + ">(" + join(all, Literal::cpp, ", ") + ")",
                    (isArray ? "new " + java + " {%s}" : "Differential.<" + element.boxed + ">list(%s)")
                            .formatted(join(all, Literal::java, ", ")));
        });
    }

    private static CppValue map(CppValue value) {
        String cpp = "std::map<int, " + value.cpp + ">";
        String java = "Map<Integer, " + value.boxed + ">";
        return new CppValue(cpp, java, java, random -> {
            List<Literal> all = value.some(random);
            return new Literal(
                    "demo::detail::numbered<" + cpp + ">(" + join(all, Literal::cpp, ", ") + ")",
                    "Differential.<" + value.boxed + ">numbered(" + join(all, Literal::java, ", ") + ")");
        });
    }

    private static CppValue optional(CppValue value) {
        String cpp = "std::optional<" + value.cpp + ">";
        String java = "Optional<" + value.boxed + ">";
        return new CppValue(cpp, java, java, random -> {
            Literal inner = value.literal(random);
            return random.nextInt(3) == 0
                    ? new Literal(cpp + "()", "Optional.<" + value.boxed + ">empty()")
                    : new Literal(cpp + "(std::in_place, " + inner.cpp + ")", "Optional.of(" + inner.java + ")");
        });
    }

    private static CppValue pair(CppValue first, CppValue second) {
        String cpp = "std::pair<" + first.cpp + ", " + second.cpp + ">";
        String java = "Map.Entry<" + first.boxed + ", " + second.boxed + ">";
        return new CppValue(cpp, java, java, random -> {
            List<Literal> both = List.of(first.literal(random), second.literal(random));
            return new Literal(
                    cpp + "(" + join(both, Literal::cpp, ", ") + ")",
                    "Map.entry(" + join(both, Literal::java, ", ") + ")");
        });
    }

    private List<Literal> some(Random random) {
        return IntStream.range(0, random.nextInt(4))
                .mapToObj(i -> literal(random))
                .toList();
    }

    static String join(List<Literal> literals, Function<Literal, String> language, String separator) {
        return literals.stream().map(language).collect(Collectors.joining(separator));
    }
}
