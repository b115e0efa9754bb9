package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.template.Template;
import dev.nativeports.signing.SigningKey;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A registry's place in a Maven repository: a zip file, and a POM that states the zip file's hash. */
public record RegistryArtifact(String groupId, String artifactId, String version) {
    private static final int FORMAT_VERSION = 1;
    private static final Pattern PROPERTIES = Pattern.compile(
            "<nativeports.registry.format>([0-9]{1,9})</nativeports.registry.format>(?:\\s*<nativeports.registry.sha256>([0-9a-f]{64})<)?");

    public static RegistryArtifact parse(String written) {
        if (!written.matches("\\w[\\w.-]*:\\w[\\w.-]*(:zip)?:\\w[\\w.+-]*")) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST, JsonValue.quote(written) + " are not a registry's coordinates")
                    .hint("write groupId:artifactId:version");
        }
        String[] parts = written.split(":", -1);
        return new RegistryArtifact(parts[0], parts[1], parts[parts.length - 1]);
    }

    /** The name of its files, with no extension. */
    public String baseName() {
        return artifactId + "-" + version;
    }

    public boolean isSnapshot() {
        return version.endsWith("-SNAPSHOT");
    }

    /** The coordinates of one of its files. {@code type} is an extension, or {@code extension:classifier}. */
    public String file(String type) {
        return groupId + ":" + artifactId + ":" + type + ":" + version;
    }

    /** The coordinates of the signature of one of its files. */
    public String signature(String type) {
        return file(type.replaceFirst("^[^:]+", "$0" + SigningKey.SUFFIX));
    }

    public String pom(String sha256) {
        return Template.resource(RegistryArtifact.class, "registry.pom")
                .render(Map.of(
                        "groupId",
                        groupId,
                        "artifactId",
                        artifactId,
                        "version",
                        version,
                        "format",
                        String.valueOf(FORMAT_VERSION),
                        "sha256",
                        sha256));
    }

    /** The hash that a published POM states. */
    public String sha256In(Path pom) {
        Matcher stated =
                PROPERTIES.matcher(Io.get("read " + pom, () -> Files.readString(pom, StandardCharsets.ISO_8859_1)));
        boolean found = stated.find();
        if (found && Integer.parseInt(stated.group(1)) > FORMAT_VERSION) {
            throw new PortException(
                            ErrorKind.NO_REGISTRY,
                            "the registry " + this + " has a newer format than this plugin reads")
                    .hint("use a newer version of nativeports");
        }
        if (!found || stated.group(2) == null) {
            throw new PortException(ErrorKind.NO_REGISTRY, this + " is not a registry of ports")
                    .evidence(pom + " was not written by ", Hint.goal("publish"))
                    .hint("check the coordinates; a registry needs some that no other artifact has");
        }
        return stated.group(2);
    }

    /** Whether a POM that {@link #pom} wrote is this artifact's, and not that of another which was put in its place. */
    boolean isNamedIn(Path pom) {
        String text = Io.get("read " + pom, () -> Files.readString(pom, StandardCharsets.ISO_8859_1));
        return text.contains("<groupId>" + groupId + "</groupId>")
                && text.contains("<artifactId>" + artifactId + "</artifactId>")
                && text.contains("<version>" + version + "</version>");
    }

    @Override
    public String toString() {
        return groupId + ":" + artifactId + ":" + version;
    }
}
