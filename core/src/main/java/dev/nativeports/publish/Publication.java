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
import dev.nativeports.signing.SigningKey;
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

/** A registry as a zip file, a POM and a catalogue, each with a signature if there is a key. */
public final class Publication {
    private final RegistryFolder registry;
    private final Sources sources;
    private final RegistryArtifact artifact;
    private final @Nullable SigningKey key;
    private final Log log;
    private final Path zip;
    private final Path pom;
    private final Path catalogue;

    public Publication(
            RegistryFolder registry,
            Sources sources,
            RegistryArtifact artifact,
            @Nullable SigningKey key,
            Path outputDir,
            Log log) {
        this.registry = registry;
        this.sources = sources;
        this.artifact = artifact;
        this.key = key;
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
            for (Path file : files().values()) {
                Files.deleteIfExists(signatureOf(file));
                if (key != null) {
                    key.sign(file);
                }
            }
            if (key != null) {
                log.info("signed with " + String.join(" and ", key.fingerprints()));
            }
        });
    }

    /** By their types, in the order of a release's upload. */
    private Map<String, Path> files() {
        Map<String, Path> files = new LinkedHashMap<>();
        files.put("zip", zip);
        files.put("html:catalogue", catalogue);
        files.put("pom", pom);
        return files;
    }

    private static Path signatureOf(Path file) {
        return file.resolveSibling(file.getFileName() + SigningKey.SUFFIX);
    }

    /** A release's POM goes last, so that an upload which is cut short publishes nothing and can be run again. */
    public void deploy(Transport transport, String repository, boolean overwrite) {
        if (artifact.isSnapshot()) {
            Map<String, Path> files = new LinkedHashMap<>();
            files().forEach((type, file) -> {
                files.put(artifact.file(type), file);
                if (key != null) {
                    files.put(artifact.signature(type), signatureOf(file));
                }
            });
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
            files().forEach((type, file) -> {
                deploySignature(transport, repository, type, file, overwrite);
                transport.deployIfLacking(repository, artifact.file(type), file);
            });
        }
        log.info("published " + artifact + " to " + Urls.redacted(repository) + (key == null ? ", unsigned" : ""));
    }

    /** A signature differs each time, and many repositories refuse a second upload, so one that will do is left. */
    private void deploySignature(Transport transport, String repository, String type, Path file, boolean overwrite) {
        SigningKey signer = key;
        if (signer == null) {
            return;
        }
        String coordinates = artifact.signature(type);
        Optional<Path> needed = overwrite
                ? Optional.of(signatureOf(file))
                : transport
                        .withCopy(repository, coordinates, earlier -> signer.signAgain(file, earlier))
                        .orElse(Optional.of(signatureOf(file)));
        needed.ifPresent(signature -> transport.deploy(repository, coordinates, signature));
    }
}
