package dev.nativeports.bind.differential;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Steps that use macros. */
final class RandomMacros {
    private final Draft draft;
    private final Random random;

    RandomMacros(Draft draft) {
        this.draft = draft;
        this.random = draft.random;
    }

    void any(String name) {
        switch (random.nextInt(8)) {
            case 0 -> flags(name);
            case 1 -> text(name);
            case 2 -> wideInteger(name);
            case 3 -> popped(name);
            case 4, 5 -> hiding(name);
            case 6 -> sizing(name);
            default -> integer(name);
        }
    }

    private void integer(String name) {
        long value = random.nextBoolean() ? 1L << random.nextInt(64) : random.nextLong() >>> random.nextInt(40);
        boolean narrow = value >>> 32 == 0;
        draft.header.append("#define " + name + " 0x" + Long.toHexString(value)
                + draft.types.oneOf(List.of("", "u", narrow ? "U" : "ULL")) + "\n");
        draft.c.append("put(" + name + "); ");
        draft.java.append("put(" + name + (narrow && (int) value < 0 ? "_L" : "") + "); ");
        draft.both("take(" + name + "); ");
    }

    /** An {@code int} that could have either sign is right or throws. */
    private void flags(String name) {
        int value = random.nextBoolean() ? -1 - random.nextInt(255) : random.nextInt(1 << 30) | Integer.MIN_VALUE;
        draft.header.append("#define " + name + " 0x" + Integer.toHexString(value) + "u\n");
        for (String rest : List.of("", value < -255 ? " | " + random.nextInt(256) : "")) {
            draft.c.append("take(" + name + rest + "); ");
            draft.java.append("try { take(" + name + rest + "); } catch (IllegalArgumentException e) { take(" + name
                    + "_L" + rest + "); } ");
        }
    }

    private void text(String name) {
        List<String> pieces = List.of(
                "a",
                " ",
                "\\\\",
                "\\\"",
                "\\n",
                "\\u00e9",
                "\\U0001F600",
                "\\303\\251",
                "\\x89\" \"",
                "\\377",
                "\\355\\240\\200");
        int choices = random.nextBoolean() ? pieces.size() : pieces.size() - 3;
        String literal = IntStream.range(0, random.nextInt(8))
                .mapToObj(i -> pieces.get(random.nextInt(choices)))
                .collect(Collectors.joining("", "\"", "\""));
        draft.header.append("#define " + name + " " + literal + "\n");
        draft.both("take_text(" + name + "); ");
    }

    private void wideInteger(String name) {
        draft.header.append("#define %s (((__int128)%dLL << 64) + %sULL)\n"
                .formatted(name, random.nextInt() | 2L << 32, Long.toUnsignedString(random.nextLong())));
        draft.c.append("__int128 v = " + name + "; " + Draft.shown("put", Lanes.INT128, "v"));
        draft.java.append(Draft.shownInJava(Lanes.INT128, name));
    }

    private void popped(String name) {
        String inner = draft.types.oneOf(List.of("", "#define @ 1\n", "#define @(n) n\n", "#define @\n"));
        draft.header.append(("#define @ " + random.nextInt(1000) + "\n#pragma push_macro(\"@\")\n#undef @\n" + inner
                        + "#pragma pop_macro(\"@\")\n")
                .replace("@", name));
        draft.both("put(" + name + "); ");
    }

    private void hiding(String name) {
        draft.define("int " + name + "(int a, int b)", "note(a); note(b); return a ^ b;");
        String body = draft.types.oneOf(List.of(
                "@(a, b)",
                "@(b, a)",
                "@((a) - 1, b)",
                "(@(a, b) + 1)",
                "((a) > (b) ? (@)(a, 0) : 7)",
                "(take(a), @(a, b))",
                "((a) * 2)"));
        draft.forUsers(("#define @(a, b) " + body).replace("@", name));
        draft.both("put(" + name + "(" + random.nextInt(1000) + ", " + random.nextInt(1000) + ")); ");
    }

    private void sizing(String name) {
        RandomType type = draft.types.composite(name + "_type");
        draft.define("void " + name + "_sized(const void *p, size_t size)", "note(size);");
        String size = draft.types.oneOf(
                List.of("sizeof *(p)", "sizeof(*p)", "2 * sizeof((p)[0])", "sizeof(__typeof__(*(p)))"));
        draft.header.append("#define " + name + "(p) " + name + "_sized(p, " + size + ")\n");
        draft.declare(type, "v");
        draft.c.append(name + "(&v); ");
        draft.java.append(name + "(v); ");
    }
}
