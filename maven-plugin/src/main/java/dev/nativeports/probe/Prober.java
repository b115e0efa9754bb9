package dev.nativeports.probe;

import dev.nativeports.model.Candidate;
import dev.nativeports.model.Choice;
import dev.nativeports.model.Need;
import dev.nativeports.model.SourceKind;
import dev.nativeports.model.Survey;
import dev.nativeports.process.Services;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Finds the installs of a port's library and judges each. It reads files, and neither loads nor runs any. */
public final class Prober {
    private final Services services;
    private final List<Path> searchPaths;

    public Prober(Services services, List<Path> searchPaths) {
        this.services = services;
        this.searchPaths = List.copyOf(searchPaths);
    }

    /** The machine's candidates in order of preference, up to the first usable one. */
    public Survey survey(Need need, Map<String, Choice> dependencies) {
        return survey(Inquiry.of(services, need, dependencies, null), false);
    }

    /** Every candidate on the machine, in order of preference. */
    public Survey surveyAll(Need need, Map<String, Choice> dependencies) {
        return survey(Inquiry.of(services, need, dependencies, null), true);
    }

    /** Judges a fallback that was installed below {@code prefix}, by the rules for the machine's own. */
    public Candidate inspect(Need need, Path prefix, Map<String, Choice> dependencies) {
        Inquiry inquiry = Inquiry.of(services, need, dependencies, prefix);
        List<Verdict> verdicts = judge(inquiry, List.of(() -> new Sites(inquiry).within(prefix, "the cache")), false);
        return verdicts.stream()
                .min(Comparator.comparing((Verdict verdict) -> !verdict.isUsable())
                        .thenComparing(verdict -> verdict.header() == null))
                .map(Verdict::candidate)
                .orElseGet(() -> nothingAt(inquiry, prefix, "the cache"));
    }

    /**
     * Why a library with these facts cannot go with the dependencies chosen.
     *
     * @param facts by the name of a dependency, the version that the library was built for
     */
    public Optional<String> disagreement(Need need, Map<String, String> facts, Map<String, Choice> dependencies) {
        return Agreement.byFacts(need.portfile().probe(), facts, dependencies);
    }

    private Survey survey(Inquiry inquiry, boolean all) {
        Variables variables = inquiry.variables();
        Sites sites = new Sites(inquiry);
        Path root = inquiry.need().root();
        String explicit = null;
        List<Supplier<List<Site>>> routes = List.of();
        if (root != null) {
            explicit = "root=" + root;
            routes = List.of(() -> sites.within(root, "root"));
        } else if (inquiry.need().sources().contains(SourceKind.SYSTEM)) {
            Routes known = new Routes(inquiry, sites);
            if (variables.locations().isEmpty()) {
                routes = known.all(searchPaths);
            } else {
                explicit = variables.locations().stream()
                        .map(Variables.Setting::toString)
                        .collect(Collectors.joining(", "));
                routes = List.of(known::explicit);
            }
        }
        List<Verdict> verdicts = judge(inquiry, routes, all);
        List<Candidate> candidates =
                new ArrayList<>(verdicts.stream().map(Verdict::candidate).toList());
        List<String> hints = new ArrayList<>(verdicts.stream()
                .flatMap(verdict -> Optional.ofNullable(verdict.hint()).stream())
                .distinct()
                .toList());
        if (explicit != null && candidates.isEmpty()) {
            Variables.Setting setting = root != null
                    ? new Variables.Setting("root", root.toString())
                    : variables.include().orElseGet(() -> variables.locations().get(0));
            candidates.add(nothingAt(inquiry, setting.path(), setting.name()));
            nearMiss(inquiry, setting, root == null && variables.include().isPresent())
                    .ifPresent(hints::add);
        }
        return new Survey(
                List.copyOf(candidates),
                explicit,
                variables.pin().map(Variables.Setting::value).orElse(null),
                variables.linkage(),
                variables.describe(),
                sites.tried(),
                List.copyOf(hints));
    }

    private static List<Verdict> judge(Inquiry inquiry, List<Supplier<List<Site>>> routes, boolean all) {
        Scans scans = new Scans(inquiry);
        List<Verdict> verdicts = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Supplier<List<Site>> route : routes) {
            for (Site site : route.get()) {
                Verdict verdict = seen.add(site.identity())
                        ? new Judge(inquiry, scans, site).verdict().orElse(null)
                        : null;
                if (verdict != null && verdicts.stream().noneMatch(earlier -> earlier.covers(verdict))) {
                    verdicts.removeIf(earlier ->
                            verdict.covers(earlier) && (earlier.header() == null || earlier.library() == null));
                    verdicts.add(verdict);
                    if (verdict.isUsable() && !all) {
                        return verdicts;
                    }
                }
            }
        }
        return verdicts;
    }

    private static Candidate nothingAt(Inquiry inquiry, Path place, String via) {
        String reason = inquiry.disk().exists(place)
                ? "it has no " + inquiry.spec().header()
                : inquiry.disk().isFile(place) ? "it is a file, not a folder" : "it does not exist";
        return new Candidate(place, via, null, reason);
    }

    /** People give a prefix for an include folder, and the other way round. */
    private static Optional<String> nearMiss(Inquiry inquiry, Variables.Setting setting, boolean namesIncludeDir) {
        Path given = inquiry.disk().isFile(setting.path()) ? Disk.parent(setting.path()) : setting.path();
        return new Sites(inquiry)
                .installed(Layout.prefixOf(given), setting.name()).stream()
                        .filter(site -> site.includeDir() != null)
                        .findFirst()
                        .map(site -> "did you mean " + setting.name() + "="
                                + (namesIncludeDir ? site.includeDir() : site.prefix()) + "?");
    }
}
