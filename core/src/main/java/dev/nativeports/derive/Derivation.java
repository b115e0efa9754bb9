package dev.nativeports.derive;

import dev.nativeports.api.Message;
import dev.nativeports.derive.cpp.CppRemarks;
import dev.nativeports.derive.draft.DerivationMessages;
import dev.nativeports.derive.draft.DerivedPort;
import dev.nativeports.derive.draft.DraftManifest;
import dev.nativeports.derive.draft.DraftPortfile;
import dev.nativeports.derive.headers.TrialCompilers;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.ExplicitSettings;
import dev.nativeports.derive.input.KnownPort;
import dev.nativeports.derive.input.LibraryOrigin;
import dev.nativeports.derive.input.SourceEntries;
import dev.nativeports.derive.install.ArchiveNeeds;
import dev.nativeports.derive.install.InstallProvenance;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.lock.OnDemandPorts;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.UsageSpec;
import dev.nativeports.probe.MachineInventory;
import dev.nativeports.probe.Prober;
import dev.nativeports.process.Machine;
import dev.nativeports.source.apt.AptEntry;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.source.conda.CondaEntry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Derives a port from its library's files. It writes nothing outside the cache, and runs none of the library's code.
 */
public final class Derivation {

    private final Prober prober;
    private final TrialCompilers compilers;
    private final Supplier<List<KnownPort>> knownPorts;
    private final Machine machine;

    public Derivation(Prober prober, TrialCompilers compilers, Supplier<List<KnownPort>> knownPorts, Machine machine) {
        this.prober = prober;
        this.compilers = compilers;
        this.knownPorts = knownPorts;
        this.machine = machine;
    }

    /** {@code home} is the folder that the port will be kept in, unless that is in the cache. */
    public DerivedPort derive(DerivationInput input, @Nullable Path home) {
        input.explicit().check();
        DerivationMessages messages = new DerivationMessages();
        LibraryOrigin origin = input.origin();
        DraftPortfile draft = new DraftPortfile(input.name(), input.triplet());
        InstallAnalysis.Result found =
                new InstallAnalysis(prober, compilers, knownPorts, machine, input, draft, messages).run();
        messages.summary().addAll(0, findings(input.name(), found));
        draft.setStaticLinkFlags(new ArchiveNeeds(machine, prober.inventory(draft.need(origin.root())), input)
                .flags(
                        found.library(),
                        found.providers().stream()
                                .flatMap(port -> port.libraries().stream())
                                .toList()));

        InstallProvenance provenance = new InstallProvenance(machine, input.name(), found.library());
        Optional<String> version = Optional.ofNullable(found.version()).or(() -> Optional.ofNullable(origin.version()));
        if (!origin.aptPackages().isEmpty()) {
            addPackages(draft, origin.aptPackages(), Optional.ofNullable(origin.version()), version);
        } else if (origin.sources() != null) {
            draft.setSources(origin.sourcesFor(home));
        } else if (!provenance.packages().isEmpty()) {
            addPackages(draft, provenance.packages(), provenance.packageVersion(), version);
        } else if (origin.root() != null) {
            draft.setPlaces(List.of(origin.root().toString().replace('\\', '/')));
        }
        DraftManifest manifest = new DraftManifest(input, messages);
        manifest.dependOn(found.providers());
        manifest.describe(found.about(), version.or(provenance::packageVersion));
        // A conda package states its licence. Recognising a licence's text may miss an exception to it.
        boolean stated =
                origin.licence() != null && !origin.entries(CondaEntry.class).isEmpty();
        draft.setRedistributable(manifest.license(stated ? Optional.empty() : provenance.licence(found.about())));
        return port(
                manifest,
                draft,
                found.headers().isEmpty() ? UsageTemplate.ofCpp() : UsageTemplate.inJava(found.versionCall()),
                messages,
                new OnDemandPorts.HeaderUse(
                        found.ownHeaders().stream().map(RequestedProviders::key).toList(),
                        Stream.ofNullable(found.cpp())
                                .flatMap(cpp -> cpp.borrowed().stream())
                                .map(RequestedProviders::key)
                                .toList()));
    }

    /** Files and folders of which one changes when the library is upgraded or replaced. */
    List<Path> landmarks(DerivationInput input) {
        LibraryOrigin origin = input.origin();
        if (origin.root() != null && !origin.isHandMade()) {
            // A cache entry never changes, and its name tells it from others.
            return List.of();
        }
        MachineInventory inventory =
                prober.inventory(new DraftPortfile(input.name(), input.triplet()).need(origin.root()));
        List<Path> paths = new ArrayList<>(origin.ownFiles());
        Optional.ofNullable(input.explicit().pkgConfig())
                .flatMap(inventory::pkgConfig)
                .ifPresent(module -> {
                    paths.add(module.file());
                    paths.addAll(module.includeDirs());
                    paths.addAll(inventory.includeDirs(module.prefix()));
                });
        return paths;
    }

    /** A port for a library that is not at hand, with a portfile of guesses. */
    public DerivedPort guess(DerivationInput input) {
        DerivationMessages messages = new DerivationMessages();
        messages.warn(
                "The portfile's header and libraries are unchecked guesses. Correct them before you use the port.");
        ExplicitSettings explicit = input.explicit();
        DraftPortfile draft = new DraftPortfile(input.name(), input.triplet());
        String stem = draft.name().replaceFirst("^lib-?(?=.)", "");
        List<String> headers = explicit.headers().isEmpty() ? List.of(stem + ".h") : explicit.headers();
        boolean namesLibraries = !explicit.libraries().isEmpty() || explicit.pkgConfig() != null;
        draft.setHeader(headers.get(0));
        draft.setLibraries(namesLibraries ? explicit.libraries() : List.of(stem));
        draft.setModules(List.of(Objects.requireNonNullElse(explicit.pkgConfig(), draft.name())));
        draft.setDefinitions(explicit.definitions());
        boolean cpp = headers.stream().anyMatch(header -> header.matches(".*[.](hh|hpp|hxx|h[+][+])"));
        if (!cpp) {
            draft.setBindings(headers, List.of());
        }
        if (cpp || explicit.cpp()) {
            draft.setCppHeaders(cpp ? headers : List.of());
        }

        DraftManifest manifest = new DraftManifest(input, messages);
        manifest.describe(Map.of(), Optional.empty());
        draft.setRedistributable(manifest.license(Optional.empty()));
        return port(
                manifest,
                draft,
                cpp ? UsageTemplate.ofCpp() : UsageTemplate.inJava(null),
                messages,
                OnDemandPorts.HeaderUse.NONE);
    }

    private static DerivedPort port(
            DraftManifest manifest,
            DraftPortfile draft,
            String usage,
            DerivationMessages messages,
            OnDemandPorts.HeaderUse headers) {
        Map<String, String> files = new LinkedHashMap<>();
        files.put(Manifest.FILE_NAME, manifest.text());
        files.put(UsageSpec.TEMPLATE, usage);
        files.put(Portfile.FILE_NAME, draft.text());
        return new DerivedPort(
                files,
                List.copyOf(messages.summary()),
                List.copyOf(messages.warnings()),
                List.copyOf(messages.failedIncludes()),
                headers);
    }

    /** The lines that go before the analysis's own remarks. */
    private static List<Message> findings(String name, InstallAnalysis.Result found) {
        List<String> lines = new ArrayList<>();
        lines.add(name + " " + Objects.requireNonNullElse(found.version(), "(version unknown)") + " in "
                + found.library().prefix());
        if (!found.headers().isEmpty()) {
            lines.add("  headers: " + String.join(", ", found.headers()));
        }
        if (found.cpp() != null && !found.cpp().headers().isEmpty()) {
            lines.add("  C++ headers: " + CppRemarks.brief(found.cpp().headers()));
        }
        List<String> libraries =
                found.library().libraries().stream().map(LibraryFile::name).toList();
        lines.add("  libraries: " + (libraries.isEmpty() ? "none" : String.join(", ", libraries)));
        return lines.stream().map(line -> Message.of(line)).toList();
    }

    private static void addPackages(
            DraftPortfile draft, List<String> packages, Optional<String> packaged, Optional<String> version) {
        boolean unrelated = version.isPresent() && !LibraryVersions.agree(version.get(), packaged.orElse(""));
        draft.setPackages(Map.of("apt", String.join(" ", packages)));
        draft.setSources(SourceEntries.of(AptSource.KIND, AptEntry.of(packages, unrelated)));
    }
}
