package dev.nativeports.bind.cpp.emit;

import dev.nativeports.bind.cpp.plan.Unit;
import dev.nativeports.format.WordLists;
import dev.nativeports.process.Machine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Divides the generated C++ into files, and limits how many are worked on at once. */
final class Batches {
    /** In characters. A longer file needs over 700 MB, and a shorter one is not worth another reading of the headers. */
    private static final int LONGEST = 700_000;

    private static final int SHORTEST = 30_000;

    /** The words of generated code for which a library may have a macro. */
    private static final Set<String> OWN_NAMES = WordLists.setOf("""
            self env in out bag call read write get text from bits make as pointer member arguments stream failure message other
            address fill keep output input print equal hash word done A j0 j1 j2 j3 o0 o1 Array Bag Bytes Callback Cells Copy Cursor
            Duration Function Held In List Number Numbers Optional Out Pair Path Peer Reference Same Share Shared Stream Text Unique""");

    private static final int AT_ONCE = Math.min(4, Math.max(2, Machine.processors()));

    /** For all ports and targets, since it is memory that runs out. */
    private static final Semaphore TURNS = new Semaphore(AT_ONCE);

    private Batches() {}

    /** The pieces that are left, in equal parts for each processor. Those of a class stay together. */
    static List<List<Unit>> of(Survivors survivors) {
        Map<String, List<Unit>> groups = survivors.plan().units().values().stream()
                .filter(unit -> survivors.has(unit.key()))
                .sorted(Comparator.comparing(Unit::isEntry))
                .collect(Collectors.groupingBy(Unit::group, LinkedHashMap::new, Collectors.toList()));
        long all = groups.values().stream().mapToLong(Batches::length).sum();
        long count = Math.min(all / SHORTEST + 1, (all / LONGEST / AT_ONCE + 1) * AT_ONCE);
        List<List<Unit>> batches = new ArrayList<>();
        long done = 0;
        for (List<Unit> group : groups.values()) {
            if (done * count >= all * batches.size()) {
                batches.add(new ArrayList<>());
            }
            batches.get(batches.size() - 1).addAll(group);
            done += length(group);
        }
        return batches;
    }

    /** What follows the library's headers in a file with those of these pieces that are left. */
    static String text(List<Unit> units, Survivors survivors) {
        Map<Boolean, String> code = units.stream()
                .filter(unit -> survivors.has(unit.key()))
                .collect(Collectors.partitioningBy(
                        unit -> unit.kind() == Unit.Kind.CONSTANT,
                        Collectors.mapping(
                                unit -> Unit.marker(unit.key()) + unit.code() + "\n", Collectors.joining())));
        // A constant may be one of those macros.
        String undefining =
                OWN_NAMES.stream().sorted().map(name -> "#undef " + name + "\n").collect(Collectors.joining());
        return survivors.plan().withDeclarations(code.get(true) + undefining + code.get(false));
    }

    static <T> T inTurn(Supplier<T> work) {
        TURNS.acquireUninterruptibly();
        try {
            return work.get();
        } finally {
            TURNS.release();
        }
    }

    private static long length(List<Unit> units) {
        return units.stream()
                .filter(unit -> unit.kind() != Unit.Kind.CONSTANT)
                .mapToLong(unit -> unit.code().length())
                .sum();
    }
}
