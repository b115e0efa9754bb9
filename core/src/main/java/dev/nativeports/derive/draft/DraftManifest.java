package dev.nativeports.derive.draft;

import dev.nativeports.api.Hint;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.DetectedLicence;
import dev.nativeports.derive.input.KnownPort;
import dev.nativeports.derive.input.Requester;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.manifest.ManifestWriter;
import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.portfile.Portfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the {@link Manifest} of a derived port, over the one that its author brought, if there is one. */
public final class DraftManifest {
    private final DerivationInput input;
    private final DerivationMessages messages;
    private final @Nullable Manifest imported;
    private final List<Dependency> dependencies;
    private @Nullable SchemedVersion version;
    private @Nullable String license;
    private @Nullable String homepage;
    private String description = "";

    public DraftManifest(DerivationInput input, DerivationMessages messages) {
        this.input = input;
        this.messages = messages;
        imported = input.importedManifest() == null ? null : ManifestReader.project(input.importedManifest());
        dependencies = new ArrayList<>(input.dependencies());
    }

    /** Sets the version, the description and the home page. {@code about} has the fields of the pkg-config file. */
    public void describe(Map<String, String> about, Optional<String> found) {

        Optional<String> given = Optional.ofNullable(input.explicit().version());
        // A pinned archive is offered as the port's version, so that must be the archive's.
        boolean pinned = input.origin().sources() != null && found.isPresent();
        if (given.isPresent() || pinned || imported == null || imported.version() == null) {
            String text = given.or(() -> found).orElseGet(() -> {
                advise(
                        "Nothing states the library's version, so the port's is 0. ",
                        Hint.option("libraryVersion"),
                        " sets it.");
                return "0";
            });
            version = SchemedVersion.of(text);
        }
        description = Stream.of(about.get("description"), input.origin().description())
                .filter(text -> text != null && !text.isBlank())
                .findFirst()
                .orElse("The " + input.name() + " library");
        homepage = Optional.ofNullable(about.get("url"))
                .filter(url -> url.matches("https?://\\S+"))
                .orElse(null);
    }

    /** Adds the ports that the manifest does not name yet. */
    public void dependOn(List<KnownPort> providers) {
        List<String> stated = Stream.concat(
                        Stream.ofNullable(imported).flatMap(manifest -> manifest.core().dependencies().stream()),
                        dependencies.stream())
                .map(Dependency::name)
                .toList();
        for (String name : providers.stream().map(KnownPort::name).distinct().toList()) {
            List<String> features = providers.stream()
                    .filter(port -> port.name().equals(name))
                    .flatMap(port -> Stream.ofNullable(port.feature()))
                    .toList();
            if (!stated.contains(name)) {
                dependencies.add(Dependency.on(name, features));
                messages.info("  depends on " + name + ", whose types it uses");
            }
        }
    }

    /** Settles the licence, and says whether the binaries may be passed on. */
    public boolean license(Optional<DetectedLicence> detected) {
        Optional<DetectedLicence> licence = statedLicence()
                .or(() -> detected)
                .or(() -> Optional.ofNullable(input.origin().licence()));
        boolean free = input.origin().isOwnCode()
                || licence.filter(found -> found.kind().isFree()).isPresent();
        if (licence.isPresent()) {
            license = licence.get().expression();
            messages.info("  licence: " + licence.get().expression() + ", from "
                    + licence.get().source());
        } else {
            advise("The licence could not be detected. Put it in \"license\" in " + Manifest.FILE_NAME + ".");
        }
        if (!free) {
            advise("Set \"redistributable\" in " + Portfile.FILE_NAME
                    + " if the licence lets you pass the binaries on.");
        }
        return free;
    }

    public String text() {
        return ManifestWriter.text(
                Manifest.ofCore(input.name(), version, license, homepage, description, dependencies),
                input.importedManifest());
    }

    private Optional<DetectedLicence> statedLicence() {
        String given = input.explicit().license();
        return given != null
                ? Optional.of(new DetectedLicence(given, "the command line"))
                : Optional.ofNullable(imported)
                        .map(Manifest::license)
                        .map(stated -> new DetectedLicence(stated, Manifest.FILE_NAME));
    }

    /** Only an author has files to edit. */
    private void advise(Object... line) {
        if (input.explicit().requester() == Requester.AUTHOR) {
            messages.warn(line);
        }
    }
}
