package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.api.PortScope;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.c.UsedIdentifiers;
import dev.nativeports.platform.Triplet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import nativeports.runtime.internal.Layout;

/**
 * The library's functions that inline functions and macros call. The JNI library defines each itself, as a jump through a
 * slot that Java fills. So it loads with a copy that lacks some, and never reaches a namesake that the process has.
 */
final class Imports {
    private final PortScope scope;
    private final Triplet triplet;
    private final PlatformNumbers numbers;
    private final boolean assembler;
    private final Set<String> addressTaken = new HashSet<>();
    private final Map<String, Integer> slots = new LinkedHashMap<>();

    /** Without {@code assembler}, the JNI library is linked to the functions in the usual way. */
    Imports(InterfaceAnalysis analysis, Triplet triplet, PlatformNumbers numbers, boolean assembler) {
        this.scope = analysis.scope();
        this.triplet = triplet;
        this.numbers = numbers;
        this.assembler = assembler;
        // The library may compare such an address with its own, so it must be the real one.
        Stream.concat(
                        analysis.api().callables().values().stream().map(Api.Callable::uses),
                        analysis.api().values().values().stream().map(Api.Value::uses))
                .flatMap(uses -> Stream.concat(
                        Stream.of(uses), scope.reached(uses).stream().map(Declaration::uses)))
                .forEach(uses -> addressTaken.addAll(uses.uncalled()));
    }

    /** The symbols that this code reaches through slots. */
    List<String> of(UsedIdentifiers uses) {
        List<String> symbols = new ArrayList<>();
        for (Declaration used : scope.reached(uses)) {
            // The assembler gives a call the version that the header asks for, so it would pass a slot by.
            boolean pinned = used.symbol().contains("@");
            if (assembler && !pinned && used.isFunction() && !used.defined() && !addressTaken.contains(used.name())) {
                scope.sharedSymbol(used.name()).ifPresent(symbol -> {
                    String name = symbol.split("@", -1)[0];
                    numbers.index(
                            Layout.IMPORT + name, slots.computeIfAbsent(name, key -> slots.size()), List.of(symbol));
                    symbols.add(symbol);
                });
            }
        }
        return symbols;
    }

    /** A C file of its own, since the headers may declare the same names with any visibility. */
    String source() {
        StringBuilder variables = new StringBuilder();
        StringBuilder table = new StringBuilder();
        StringBuilder code = new StringBuilder();
        slots.forEach((name, number) -> {
            // A header's dllimport makes the compiler read the slot by this name.
            String slot = triplet.isWindows() ? "__imp_" + name : "nativeports_slot" + number;
            variables.append("void* " + slot + " = 0;\n");
            table.append("&" + slot + ", ");
            code.append("__asm__(\"" + jump(name, slot) + "\");\n");
        });
        scope.missingButEmitted()
                .forEach(symbol -> variables.append("void " + symbol + "(void) { *(volatile char*) 0 = 0; }\n"));
        int kept = 0;
        for (String symbol : scope.weakInArchives()) {
            String name = "nativeports_weak" + kept++;
            variables.append(
                    "extern char " + name + "[] __asm__(\"" + (triplet.isMac() ? "_" : "") + symbol + "\");\n");
            variables.append("void* const " + name + "_kept = " + name + ";\n");
        }
        // The assembly comes last, since GCC does not see that it changes the section.
        return variables + "void** const nativeports_slots[] = { " + table + "0 };\n" + code;
    }

    private String jump(String function, String variable) {
        String prefix = triplet.isMac() ? "_" : "";
        String name = prefix + function;
        String slot = prefix + variable;
        String hide = triplet.isMac()
                ? ".private_extern " + name
                : triplet.isWindows() ? "" : ".hidden " + name + "\\n.type " + name + ", %function";
        String instructions = triplet.architecture().equals("x64")
                ? "jmp *" + slot + "(%rip)"
                : triplet.isMac()
                        ? "adrp x16, " + slot + "@PAGE\\nldr x16, [x16, " + slot + "@PAGEOFF]\\nbr x16"
                        : "adrp x16, " + slot + "\\nldr x16, [x16, #:lo12:" + slot + "]\\nbr x16";
        return String.join("\\n", ".text", ".p2align 2", ".globl " + name, hide, name + ":", instructions);
    }
}
