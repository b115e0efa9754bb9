package dev.nativeports.select;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.PortId;
import dev.nativeports.port.portfile.SourceKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Chooses one version of each library for all targets of a jar, where they all have it. It never chooses a copy that a
 * request or the lock file rules out.
 */
public final class CommonVersions {

    private final Predicate<SourceKind> lastResort;

    /**
     * @param lastResort the sources that a target does not change to for this, since they need a newer system
     */
    public CommonVersions(Predicate<SourceKind> lastResort) {
        this.lastResort = lastResort;
    }

    /** A version that a target can have, and the place of its source in the target's order. */
    private record Option(String version, int rank) {}

    /** The same targets, whose selectors take the common version of each port that they would disagree on. It installs nothing. */
    public List<TargetGraph> align(List<TargetGraph> targets) {
        if (targets.size() < 2) {
            return targets;
        }
        Map<PortId, String> chosen = Map.of();
        Map<String, List<Decision>> plans = decisions(targets, chosen);
        Set<String> done = new HashSet<>();
        // Dependencies come first, since which copies suit a port depends on them.
        for (String name : List.copyOf(plans.keySet())) {
            done.add(name);
            List<Decision> now = plans.getOrDefault(name, List.of());
            for (String version : agree(now) ? List.<String>of() : candidates(now, targets)) {
                Map<PortId, String> trial = new HashMap<>(chosen);
                now.forEach(decision -> trial.put(decision.port().id(), version));
                Map<String, List<Decision>> after = decisions(targets, trial);
                if (agree(after.getOrDefault(name, List.of())) && losesNothing(plans, after, done)) {
                    chosen = trial;
                    plans = after;
                    break;
                }
            }
        }
        Map<PortId, String> versions = chosen;
        return targets.stream().map(target -> target.preferring(versions)).toList();
    }

    /** A warning for each port whose library has different versions in these targets' plans. */
    public static List<Message> warnings(Map<Triplet, Plan> plans) {
        return byName(plans).values().stream()
                .filter(port -> !agree(port))
                .map(CommonVersions::warning)
                .toList();
    }

    private static Message warning(List<Decision> port) {
        String name = port.get(0).port().name();
        String versions = port.stream()
                .map(decision -> Target.of(decision.port().id().triplet()).id() + " has "
                        + decision.version().orElse("an unknown one"))
                .collect(Collectors.joining(", "));
        boolean pinned = port.stream().anyMatch(decision -> decision.port().pin() != null);
        Message unlock =
                Message.of("if the lock file holds them apart, run ", Hint.run("lock", Hint.option("port", name)));
        Message remedy = port.get(0).port().origin().derivedFrom() == DerivedFrom.Kind.CONDA
                ? Message.of("loosen any bounds of the request, or build the library with a written port; ", unlock)
                : Message.of(
                        "bring one version to all: allow a source that has it, or add entries for it in an overlay port",
                        pinned ? Message.of("; ", unlock) : "");
        return Message.of(
                "the targets get different versions of " + name + ": " + versions + "\n  hint: ",
                remedy,
                "\n  hint: or build the targets that differ into a jar of their own");
    }

    /** The versions that every target can have: those that need only early sources first, then in the first target's order. */
    private List<String> candidates(List<Decision> port, List<TargetGraph> targets) {
        List<List<Option>> options = targets.stream()
                .flatMap(target -> port.stream()
                        .filter(decision -> decision.port().id().triplet().equals(target.triplet())
                                && decision.version().isPresent())
                        .map(decision -> options(decision, target.allCopies(decision))))
                .toList();
        Map<String, Integer> worstRank = new LinkedHashMap<>();
        for (Option first : options.get(0)) {
            List<Integer> ranks = options.stream()
                    .flatMap(own -> own.stream()
                            .filter(option -> LibraryVersions.agree(option.version(), first.version()))
                            .limit(1))
                    .map(Option::rank)
                    .toList();
            if (ranks.size() == options.size()) {
                worstRank.putIfAbsent(first.version(), Collections.max(ranks));
            }
        }
        return worstRank.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    private List<Option> options(Decision decision, Shortlist all) {
        List<Option> options = new ArrayList<>();
        for (LibraryCopy copy : all.copies()) {
            SourceKind source = copy.place() instanceof CopyLocation.Fallback fallback
                    ? fallback.offer().source()
                    : SourceKind.SYSTEM;
            if (!lastResort.test(source) || decision.source().equals(Optional.of(source))) {
                copy.version()
                        .ifPresent(version -> options.add(
                                new Option(version, all.need().sources().indexOf(source))));
            }
        }
        return options;
    }

    /** Whether every library is still there, and the ports that were settled still agree. */
    private static boolean losesNothing(
            Map<String, List<Decision>> before, Map<String, List<Decision>> after, Set<String> settled) {
        return before.entrySet().stream().allMatch(port -> {
            List<Decision> now = after.getOrDefault(port.getKey(), List.of());
            return now.size() >= port.getValue().size()
                    && (!settled.contains(port.getKey()) || !agree(port.getValue()) || agree(now));
        });
    }

    private static Map<String, List<Decision>> decisions(List<TargetGraph> targets, Map<PortId, String> versions) {
        Map<Triplet, Plan> plans = new LinkedHashMap<>();
        targets.forEach(target ->
                plans.put(target.triplet(), target.preferring(versions).select(Selector.Reach.EVERY_PORT)));
        return byName(plans);
    }

    /** By port, the decision of each target that gets its library. Tools for the host are no part of the jar. */
    private static Map<String, List<Decision>> byName(Map<Triplet, Plan> plans) {
        Map<String, List<Decision>> byName = new LinkedHashMap<>();
        plans.forEach((triplet, plan) -> plan.decisions().stream()
                .filter(decision -> decision.port().id().triplet().equals(triplet)
                        && decision.source().isPresent())
                .forEach(decision -> byName.computeIfAbsent(decision.port().name(), name -> new ArrayList<>())
                        .add(decision)));
        return byName;
    }

    /** A version that is unknown, or has no numbers, differs from none. */
    private static boolean agree(List<Decision> port) {
        List<String> versions = port.stream()
                .flatMap(decision -> decision.version().stream())
                .filter(version -> !LibraryVersions.parts(version).isEmpty())
                .toList();
        return versions.stream()
                .allMatch(one -> versions.stream().allMatch(other -> LibraryVersions.agree(one, other)));
    }
}
