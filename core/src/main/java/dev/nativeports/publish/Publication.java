package dev.nativeports.publish;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.net.Transport;
import dev.nativeports.registry.IndexFiles;
import dev.nativeports.registry.RegistryArtifact;
import dev.nativeports.secret.Urls;
import dev.nativeports.source.Sources;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A registry as a zip file, a POM and a catalogue. */
public final class Publication {
    private final RegistryFolder registry;
    private final Sources sources;
    private final RegistryArtifact artifact;
    private final Log log;
    private final Path zip;
    private final Path pom;
    private final Path catalogue;

    public Publication(RegistryFolder registry, Sources sources, RegistryArtifact artifact, Path outputDir, Log log) {
        this.registry = registry;
        this.sources = sources;
        this.artifact = artifact;
        this.log = log;
        String name = artifact.baseName();
        this.zip = outputDir.resolve("registry/" + name + ".zip");
        this.pom = outputDir.resolve("registry/" + name + ".pom");
        this.catalogue = outputDir.resolve("catalogue/index.html");
    }

    /** Checks the registry and writes the three files. {@code repository} goes into the lines to paste. */
    public void write(@Nullable String repository, String pluginVersion) {
        new IndexCheck(registry).require();
        Set<String> baselines = registry.index().baselines().keySet();
        String baseline = baselines.isEmpty() || baselines.contains(IndexFiles.DEFAULT_BASELINE)
                ? IndexFiles.DEFAULT_BASELINE
                : Collections.max(baselines);
        Io.run("write " + zip, () -> {
            Files.createDirectories(Objects.requireNonNull(zip.getParent()));
            List<PortListing> ports = RegistryZip.write(registry, new PortListing.Reader(sources, log), baseline, zip);
            if (ports.isEmpty()) {
                throw new PortException(ErrorKind.INVALID_REQUEST, "the registry has no ports to publish")
                        .hint("write one with ", Hint.goal("new"), ", and record it with ", Hint.goal("add-version"));
            }
            Trees.write(pom, artifact.pom(Hashes.sha256(zip)));
            Trees.write(catalogue, new CataloguePage(artifact, baseline, repository, pluginVersion).html(ports));
            log.info("packed " + ports.size() + (ports.size() == 1 ? " port" : " ports") + " into " + zip);
            log.info("catalogue: " + catalogue);
        });
    }

    /** A release's POM goes last, so that an upload which is cut short publishes nothing and can be run again. */
    public void deploy(Transport transport, String repository, boolean overwrite) {
        Map<String, Path> files = new LinkedHashMap<>();
        files.put(artifact.file("zip"), zip);
        files.put(artifact.file("html:catalogue"), catalogue);
        files.put(artifact.file("pom"), pom);
        if (artifact.isSnapshot()) {
            transport.deployTogether(repository, files);
        } else {
            Optional<String> earlier = overwrite
                    ? Optional.empty()
                    : transport.withCopy(repository, artifact.file("pom"), artifact::sha256In);
            if (earlier.isPresent() && !earlier.get().equals(artifact.sha256In(pom))) {
                throw new PortException(
                                ErrorKind.INVALID_REQUEST, artifact + " is already published, with other content")
                        .evidence("its zip file in " + Urls.redacted(repository) + " has the hash " + earlier.get())
                        .hint("publish under a new version; Maven never fetches a release twice");
            }
            files.forEach((coordinates, file) -> transport.deployIfLacking(repository, coordinates, file));
        }
        log.info("published " + artifact + " to " + Urls.redacted(repository));
    }
}
