package dev.nativeports.derive;

import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.UsageSpec;
import dev.nativeports.probe.MachineInventory;
import dev.nativeports.probe.Prober;
import dev.nativeports.process.Machine;
import dev.nativeports.source.conda.CondaSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works a port out from its library's files. It writes nothing outside the cache, and runs none of the library's code. */
public record Derivation(
        Prober prober, TrialCompilers compilers, Supplier<List<KnownPort>> knownPorts, Machine machine) {

    /** {@code home} is the folder that the port will be kept in, unless that is in the cache. */
    public DerivedPort derive(Clues clues, @Nullable Path home) {
        clues.given().check();
        Remarks remarks = new Remarks();
        Delivery delivery = clues.delivery();
        DraftPortfile draft = new DraftPortfile(clues.name(), clues.triplet());
        PortDeriver.Result found = new PortDeriver(this, clues, draft, remarks).run();
        summarise(clues.name(), found, remarks);

        InstallProvenance provenance = new InstallProvenance(machine, clues.name(), found.library());
        Optional<String> version =
                Optional.ofNullable(found.version()).or(() -> Optional.ofNullable(delivery.version()));
        if (!delivery.aptPackages().isEmpty()) {
            addPackages(draft, delivery.aptPackages(), Optional.ofNullable(delivery.version()), version);
        } else if (!delivery.sources().isEmpty()) {
            draft.set("sources", delivery.sourcesFor(home));
        } else if (!provenance.packages().isEmpty()) {
            addPackages(draft, provenance.packages(), provenance.packageVersion(), version);
        } else if (delivery.root() != null) {
            draft.probe("places", List.of(delivery.root().toString().replace('\\', '/')));
        }
        DraftManifest manifest = new DraftManifest(clues, remarks);
        manifest.dependOn(found.lenders());
        manifest.describe(found.about(), version.or(provenance::packageVersion));
        // A conda package states its licence, where a text that is recognised by its wording may miss an exception to
        // it.
        boolean stated = delivery.licence() != null && delivery.sources().containsKey(CondaSource.KIND.id());
        draft.set("redistributable", manifest.license(stated ? Optional.empty() : provenance.licence(found.about())));
        return port(
                manifest,
                draft,
                found.bound() ? UsageTemplate.inJava(found.versionCall()) : UsageTemplate.inCxx(found.headers()),
                remarks);
    }

    /** Files and folders of which one changes when the library is upgraded or replaced. */
    List<Path> landmarks(Clues clues) {
        Delivery delivery = clues.delivery();
        if (delivery.root() != null && !delivery.isHandMade()) {
            // A cache entry never changes, and its name tells it from others.
            return List.of();
        }
        MachineInventory inventory =
                prober.inventory(new DraftPortfile(clues.name(), clues.triplet()).need(delivery.root()));
        List<Path> paths = new ArrayList<>(delivery.ownFiles());
        Optional.ofNullable(clues.given().pkgConfig())
                .flatMap(inventory::pkgConfig)
                .ifPresent(module -> {
                    paths.add(module.file());
                    paths.addAll(module.includeDirs());
                    paths.addAll(inventory.includeDirs(module.prefix()));
                });
        return paths;
    }

    /** A port for a library that is not at hand, with a portfile of guesses. */
    public DerivedPort guess(Clues clues) {
        Remarks remarks = new Remarks();
        remarks.warn(
                "The portfile's header and libraries are unchecked guesses. Correct them before you use the port.");
        Given given = clues.given();
        DraftPortfile draft = new DraftPortfile(clues.name(), clues.triplet());
        String stem = draft.name().replaceFirst("^lib-?(?=.)", "");
        List<String> headers = given.headers().isEmpty() ? List.of(stem + ".h") : given.headers();
        boolean namesLibraries = !given.libraries().isEmpty() || given.pkgConfig() != null;
        draft.probe("header", headers.get(0));
        draft.probe("libraries", namesLibraries ? given.libraries() : List.of(stem));
        draft.probe("pkgConfig", List.of(Objects.requireNonNullElse(given.pkgConfig(), draft.name())));
        draft.probe("definitions", given.definitions());
        draft.set("bindings", Map.of("headers", headers));

        DraftManifest manifest = new DraftManifest(clues, remarks);
        manifest.describe(Map.of(), Optional.empty());
        draft.set("redistributable", manifest.license(Optional.empty()));
        return port(manifest, draft, UsageTemplate.inJava(null), remarks);
    }

    private static DerivedPort port(DraftManifest manifest, DraftPortfile draft, String usage, Remarks remarks) {
        Map<String, String> files = new LinkedHashMap<>();
        files.put(Manifest.FILE_NAME, manifest.text());
        files.put(UsageSpec.TEMPLATE, usage);
        files.put(Portfile.FILE_NAME, draft.text());
        return new DerivedPort(files, List.copyOf(remarks.summary()), List.copyOf(remarks.warnings()));
    }

    private static void summarise(String name, PortDeriver.Result found, Remarks remarks) {
        remarks.info(name + " " + Objects.requireNonNullElse(found.version(), "(version unknown)") + " in "
                + found.library().prefix());
        remarks.info("  headers: " + String.join(", ", found.headers()));
        List<String> libraries =
                found.library().libraries().stream().map(LibraryFile::name).toList();
        remarks.info("  libraries: " + (libraries.isEmpty() ? "none" : String.join(", ", libraries)));
    }

    private static void addPackages(
            DraftPortfile draft, List<?> packages, Optional<String> packaged, Optional<String> version) {
        Map<String, Object> entry = new LinkedHashMap<>(Map.of("packages", packages));
        if (version.isPresent() && !LibraryVersions.agree(version.get(), packaged.orElse(""))) {
            entry.put("unrelatedVersion", true);
        }
        draft.set(
                "packages", Map.of("apt", packages.stream().map(String::valueOf).collect(Collectors.joining(" "))));
        draft.set("sources", Map.of("apt", List.of(entry)));
    }
}
