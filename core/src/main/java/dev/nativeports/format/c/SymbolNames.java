package dev.nativeports.format.c;

import dev.nativeports.format.WordLists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What pragmas and assembly at file scope say of symbols. They may stand before or after the declarations. */
final class SymbolNames {
    private static final Pattern WORD = Pattern.compile("[\\w$.]+");
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"");
    private static final Pattern VERSION =
            Pattern.compile("[.]symver\\s+([\\w$.]+)\\s*,\\s*([\\w$.]+)@{1,3}([\\w$.]+).*");
    private static final Pattern DEFINITION =
            Pattern.compile("(?:[.](?:set|equ|equiv|eqv|weakref)\\s+([\\w$.]+)|([\\w$.]+)\\s*[:=]).*");

    /** These leave a symbol's meaning as it is. */
    private static final Set<String> DIRECTIVES = WordLists.setOf("""
            .globl .global .extern .type .size .section .pushsection .popsection .previous .text .data .ident .ascii
            .asciz .string .byte .short .word .long .quad .align .balign .p2align .reference .lazy_reference .desc""");

    private final Map<String, String> renamed = new HashMap<>();
    private final Map<String, String> pinned = new HashMap<>();
    private final Map<String, Attributes> marks = new HashMap<>();

    /** As {@code #pragma redefine_extname}, of which the first counts. */
    void rename(String name, String symbol) {
        renamed.putIfAbsent(name, symbol);
    }

    void mark(String symbol, String attribute) {
        marks.computeIfAbsent(symbol, key -> new Attributes()).add(attribute);
    }

    void readAssembly(String text) {
        for (String line : QUOTED.matcher(text).replaceAll("").split("[\n;]", -1)) {
            String statement = line.strip();
            List<String> words =
                    WORD.matcher(statement).results().map(MatchResult::group).toList();
            Matcher match = VERSION.matcher(statement);
            if (match.matches()) {
                pinned.put(match.group(1), match.group(2) + "@" + match.group(3));
            } else if (match.usePattern(DEFINITION).matches()) {
                mark(match.group(match.group(1) != null ? 1 : 2), Attributes.ASSEMBLY);
            } else if (statement.startsWith(".") && !DIRECTIVES.contains(words.get(0))) {
                String attribute = words.get(0).startsWith(".weak") ? "weak" : Attributes.ASSEMBLY;
                words.forEach(word -> mark(word, attribute));
            }
        }
    }

    /** The declaration with the symbol that the linker is given for it. An {@code asm} label wins over a pragma. */
    Declaration applyTo(Declaration declaration) {
        String name = declaration.name();
        Attributes attributes = declaration.attributes();
        boolean free = declaration.symbol().equals(name) && !attributes.has("static");
        String symbol = free ? renamed.getOrDefault(name, name) : declaration.symbol();
        // Apple's assembler knows a C name with an underscore in front.
        for (String known : List.of(name, "_" + name, symbol)) {
            attributes = marks.containsKey(known) ? attributes.and(marks.get(known)) : attributes;
        }
        return new Declaration(
                name,
                declaration.type(),
                declaration.origin(),
                pinned.getOrDefault(symbol, symbol),
                declaration.defined(),
                declaration.uses(),
                attributes);
    }
}
