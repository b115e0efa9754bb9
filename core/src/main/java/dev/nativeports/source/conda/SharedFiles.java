package dev.nativeports.source.conda;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Decides whose a file is that several packages have. conda installs a package after those that it depends on, so it
 * replaces their files. Of unrelated packages the newer build wins, as when a library has moved to a package of its own.
 */
final class SharedFiles {
    /** Older packages state their time in seconds, and later ones in milliseconds. */
    private static final long LATEST_SECOND = 253_402_300_799L;

    private final List<Member> packages = new ArrayList<>();
    private final Map<String, List<Member>> owners = new HashMap<>();

    private record Member(int position, String name, List<String> depends, long built) {}

    /** Notes the next package, while its {@code info} folder is in the prefix. */
    void add(List<String> files, Path stage) {
        Member member = read(stage.resolve("info/index.json"));
        packages.add(member);
        files.stream()
                .filter(file -> !file.startsWith("info/"))
                .forEach(file ->
                        owners.computeIfAbsent(file, any -> new ArrayList<>()).add(member));
    }

    private Member read(Path index) {
        if (!Files.isRegularFile(index)) {
            return new Member(packages.size(), "", List.of(), 0);
        }
        JsonValue record = Json.tree(index);
        long time = record.find("timestamp").map(JsonValue::wholeNumber).orElse(0L);
        return new Member(
                packages.size(),
                String.valueOf(record.stringOf("name")),
                JsonPaths.texts(record, "depends.*").stream()
                        .map(SolvedPackage::nameIn)
                        .toList(),
                time > LATEST_SECOND ? time : time * 1000);
    }

    /** By a package's position, the files that are its own although a later one was unpacked over them. */
    Map<Integer, List<String>> overwritten() {
        Map<Integer, List<String>> lost = new TreeMap<>();
        owners.forEach((file, rivals) -> {
            Member last = rivals.get(rivals.size() - 1);
            Member winner = rivals.stream()
                    .filter(one -> rivals.stream().noneMatch(other -> follows(other, one)))
                    .max(Comparator.comparingLong(Member::built).thenComparingInt(Member::position))
                    .orElse(last);
            if (!winner.equals(last)) {
                lost.computeIfAbsent(winner.position(), any -> new ArrayList<>())
                        .add(file);
            }
        });
        return lost;
    }

    private boolean follows(Member later, Member earlier) {
        return !later.equals(earlier) && needs(later, earlier) && !needs(earlier, later);
    }

    private boolean needs(Member one, Member other) {
        List<Member> reached = new ArrayList<>(List.of(one));
        for (int next = 0; next < reached.size(); next++) {
            for (Member candidate : packages) {
                if (reached.get(next).depends().contains(candidate.name()) && !reached.contains(candidate)) {
                    reached.add(candidate);
                }
            }
        }
        return reached.contains(other);
    }
}
