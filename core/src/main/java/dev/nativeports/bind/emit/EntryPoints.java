package dev.nativeports.bind.emit;

import dev.nativeports.format.template.Template;
import dev.nativeports.platform.Triplet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The C functions through which a library calls Java. Every open callback needs an address of its own. On the common
 * processors these are a few instructions each, which cost nothing to compile and serve every signature. Elsewhere
 * they are C functions, and each signature has its own few.
 */
final class EntryPoints {
    private static final int PER_SIGNATURE = 64;

    /** How many integers x64 passes in registers, or on Windows how many arguments of any kind. */
    private static final int REGISTERS = 6;

    private static final int WINDOWS_REGISTERS = 4;

    private final boolean assembled;
    private final Triplet triplet;
    private final Map<String, Integer> signatures = new HashMap<>();
    private final StringBuilder handlers = new StringBuilder();
    private final List<String> entries = new ArrayList<>();
    private final List<String> shortcuts = new ArrayList<>();

    /** The slots that a callback class may take, and the number of its signature. */
    record Range(int signature, int first, int count) {}

    EntryPoints(boolean assembled, Triplet triplet) {
        this.triplet = triplet;
        this.assembled = assembled;
    }

    int count() {
        return signatures.isEmpty() ? 0 : assembled ? Thunks.SLOTS : signatures.size() * PER_SIGNATURE;
    }

    Range range(JavaType result, List<JavaType> parameters) {
        String signature =
                result.cType() + parameters.stream().map(JavaType::cType).toList();
        Integer number = signatures.get(signature);
        if (number == null) {
            number = signatures.size();
            signatures.put(signature, number);
            handler(number, result, parameters);
        }
        return assembled
                ? new Range(number, 0, Thunks.SLOTS)
                : new Range(number, number * PER_SIGNATURE, PER_SIGNATURE);
    }

    String source() {
        if (signatures.isEmpty()) {
            return "static void* nativeports_entry(int slot, int signature) { return 0; }\n";
        }
        return Template.resource(EntryPoints.class, assembled ? "entries-assembled.c" : "entries-portable.c")
                .render(Map.of(
                        "thunks",
                        Thunks.text("nativeports_"),
                        "handlers",
                        handlers.toString(),
                        "entries",
                        String.join(",\n", entries),
                        "shortcuts",
                        String.join(",\n", shortcuts)));
    }

    /** Arguments go to Java as an array of 64-bit words. A struct result is written through two more: its address and size. */
    private void handler(int number, JavaType result, List<JavaType> parameters) {
        List<String> words = new ArrayList<>();
        StringBuilder declared = new StringBuilder();
        StringBuilder passed = new StringBuilder();
        for (JavaType parameter : parameters) {
            String name = "nativeports_a" + words.size();
            declared.append(", " + parameter.cType() + " " + name);
            passed.append(", " + name);
            String conversion = parameter.isValue()
                    ? "(size_t)&"
                    : !parameter.isNumber() ? "(size_t)" : parameter.abi().isReal() ? "nativeports_bits" : "";
            words.add(conversion + "(" + name + ")");
        }
        words.add(result.isValue() ? "(size_t)&nativeports_r, sizeof nativeports_r" : "0");
        String upcall = "nativeports_upcall(nativeports_slot, nativeports_words)";
        String body = result.isVoid() || result.isValue()
                ? upcall + (result.isValue() ? "; return nativeports_r" : "")
                : "return "
                        + (!result.isNumber() ? "(void*)(size_t)" : result.abi().isReal() ? "nativeports_real" : "")
                        + "(" + upcall + ")";
        String name = "nativeports_handler" + number;
        handlers.append("static " + result.cType() + " " + name + "(int nativeports_slot" + declared + ") { "
                + (result.isValue() ? result.cType() + " nativeports_r = {0}; " : "")
                + "long long nativeports_words[] = { "
                + String.join(", ", words) + " }; " + body + "; }\n");
        List<String> slots = assembled
                ? List.of("nativeports_current")
                : IntStream.range(0, PER_SIGNATURE)
                        .mapToObj(i -> String.valueOf(number * PER_SIGNATURE + i))
                        .toList();
        for (String slot : slots) {
            String entry = name + "_" + slot;
            handlers.append("static " + result.cType() + " " + entry + "("
                    + (parameters.isEmpty() ? "void" : declared.substring(2)) + ") { "
                    + (result.isVoid() ? "" : "return ") + name + "(" + slot + passed + "); }\n");
            entries.add("(nativeports_function)" + entry);
        }
        int free = freeRegisters(result, parameters);
        if (free > 0) {
            String unused = IntStream.range(1, free)
                    .mapToObj(i -> ", int nativeports_u" + i)
                    .collect(Collectors.joining());
            handlers.append("static " + result.cType() + " " + name + "_short("
                    + (declared + unused + ", int nativeports_slot").substring(2) + ") { "
                    + (result.isVoid() ? "" : "return ") + name + "(nativeports_slot" + passed + "); }\n");
        }
        shortcuts.add(free > 0 ? "(nativeports_function)" + name + "_short" : "0");
    }

    /** How many of x64's integer registers a signature leaves, or none where only the compiler can tell. */
    private int freeRegisters(JavaType result, List<JavaType> parameters) {
        if (!assembled
                || !triplet.architecture().equals("x64")
                || Stream.concat(Stream.of(result), parameters.stream())
                        .anyMatch(type -> type.isValue() || type.abi() == AbiValue.LONG_DOUBLE)) {
            return 0;
        }
        return triplet.isWindows()
                ? WINDOWS_REGISTERS - parameters.size()
                : REGISTERS
                        - (int) parameters.stream()
                                .filter(type -> !type.abi().isReal())
                                .count();
    }
}
