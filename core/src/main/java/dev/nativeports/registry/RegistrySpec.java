package dev.nativeports.registry;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.api.RegistrySetting;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.GitClone;
import dev.nativeports.port.manifest.PortNames;
import dev.nativeports.secret.Urls;
import dev.nativeports.signing.KeySource;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A registry's settings, checked.
 *
 * @param location the folder, the git repository, or the Maven repository as {@code id::url}; empty if there is none
 * @param reference git's branch or tag
 * @param packages the names and patterns that it serves; none for the default registry
 * @param trustedKeys one of them must have signed it, unless there are none
 */
public record RegistrySpec(
        Kind kind,
        String location,
        String reference,
        String baseline,
        String coordinates,
        List<String> packages,
        List<KeySource> trustedKeys) {
    static final RegistrySpec BUILTIN = new RegistrySpec(Kind.BUILTIN, "", "", "", "", List.of());

    private RegistrySpec(
            Kind kind, String location, String reference, String baseline, String coordinates, List<String> packages) {
        this(kind, location, reference, baseline, coordinates, packages, List.of());
    }

    /** How a registry is kept. */
    public enum Kind {
        BUILTIN,
        FILESYSTEM,
        GIT,
        MAVEN
    }

    /**
     * Checks settings from the build file or from JSON.
     *
     * @param base where a relative path starts
     * @param error makes the complaint, with the place where the settings stand
     */
    static RegistrySpec of(
            RegistrySetting setting, boolean isDefault, Path base, Function<String, PortException> error) {
        List<String> packages = setting.packages();
        if (isDefault != packages.isEmpty()) {
            throw error.apply(isDefault ? "the default registry takes no \"packages\"" : "\"packages\" is missing")
                    .hint("every registry but the default lists the ports that it serves, such as [\"acme-*\"]");
        }
        for (String pattern : packages) {
            if (!(pattern.endsWith("*")
                    ? pattern.equals("*") || PortNames.isValid(pattern.substring(0, pattern.length() - 1) + "x0")
                    : PortNames.isValid(pattern))) {
                throw error.apply(JsonValue.quote(pattern) + " is not a port's name or a pattern")
                        .hint("a pattern is the start of a name with one final *");
            }
        }
        Fields fields = new Fields(setting, error);
        String kind = setting.kind() == null && setting.coordinates() != null ? "maven" : fields.required("kind");
        String baseline = fields.optional("baseline", IndexFiles.DEFAULT_BASELINE);
        RegistrySpec spec = switch (kind) {
            case "builtin" -> new RegistrySpec(Kind.BUILTIN, "", "", "", "", packages);
            case "filesystem" -> {
                String folder = resolve(base, fields.required("path"), error);
                yield new RegistrySpec(Kind.FILESYSTEM, folder, "", baseline, "", packages);
            }
            case "git" -> git(fields, baseline, base, packages, error);
            case "maven" -> {
                String coordinates = coordinates(fields.required("coordinates"), error);
                List<KeySource> keys = setting.trustedKeys().stream()
                        .map(key -> KeySource.of(key, path -> Path.of(resolve(base, path, error))))
                        .toList();
                yield new RegistrySpec(
                        Kind.MAVEN, fields.optional("repository", ""), "", baseline, coordinates, packages, keys);
            }
            default ->
                throw error.apply(JsonValue.quote(kind) + " is not a kind of registry")
                        .hint("use builtin, filesystem, git or maven");
        };
        if (spec.kind() != Kind.MAVEN && !setting.trustedKeys().isEmpty()) {
            throw error.apply("a " + kind + " registry cannot be signed, so it takes no \"trustedKeys\"")
                    .hint("sign it with ", Hint.goal("publish"), " and use it with the kind maven, or remove the keys");
        }
        fields.refuseTheRest(kind);
        return spec;
    }

    /** The location with any user name, password, token and query left out. */
    public String publicLocation() {
        return Urls.redacted(location);
    }

    /** Another published version of this Maven registry. */
    RegistrySpec at(RegistryArtifact other) {
        return new RegistrySpec(kind, location, reference, baseline, other.toString(), packages, trustedKeys);
    }

    /** Names the registry in a lock file. It holds no path of this machine, and changes when the baseline does. */
    public String id() {
        String source = switch (kind) {
            case BUILTIN -> "builtin";
            case FILESYSTEM -> "filesystem baseline=" + baseline;
            case GIT ->
                "git " + (GitClone.isLocal(location) ? "" : publicLocation() + " ") + "reference=" + reference
                        + " baseline=" + baseline;
            case MAVEN -> "maven " + coordinates + " baseline=" + baseline;
        };
        return packages.isEmpty() ? source : source + " packages=" + String.join(",", new TreeSet<>(packages));
    }

    private static RegistrySpec git(
            Fields fields, String baseline, Path base, List<String> packages, Function<String, PortException> error) {
        String repository = fields.required("repository");
        String reference = fields.optional("reference", "HEAD");
        if (repository.startsWith("-") || !GitClone.isReference(reference)) {
            throw error.apply(
                    "\"repository\" must be a URL or a folder, and \"reference\" a branch, a tag or a commit");
        }
        String commit = baseline.toLowerCase(Locale.ROOT);
        if (!IndexFiles.GIT_HASH.matcher(commit).matches()) {
            throw error.apply("a git registry's \"baseline\" must be a commit, as 40 hexadecimal digits")
                    .hint("git ls-remote " + Urls.redacted(repository) + " " + reference + " prints the newest");
        }
        boolean folder = GitClone.isLocal(repository) && !repository.startsWith("file:");
        return new RegistrySpec(
                Kind.GIT, folder ? resolve(base, repository, error) : repository, reference, commit, "", packages);
    }

    private static String coordinates(String written, Function<String, PortException> error) {
        try {
            return RegistryArtifact.parse(written).toString();
        } catch (PortException e) {
            throw error.apply(e.what()).hint(Message.join("; ", e.hints()));
        }
    }

    static String resolve(Path base, String path, Function<String, PortException> error) {
        try {
            return base.resolve(path).normalize().toString();
        } catch (InvalidPathException e) {
            throw error.apply(JsonValue.quote(path) + " is not a path: " + e.getReason())
                    .hint("for accents, run ", Hint.Term.TOOL, " in a UTF-8 locale, such as LC_ALL=C.UTF-8");
        }
    }

    /** The stated fields. Each is taken once, so that those which the kind does not use are left over. */
    private static final class Fields {
        private final Map<String, @Nullable String> left = new TreeMap<>();
        private final Function<String, PortException> error;

        Fields(RegistrySetting setting, Function<String, PortException> error) {
            this.error = error;
            left.put("kind", setting.kind());
            left.put("path", setting.path());
            left.put("repository", setting.repository());
            left.put("reference", setting.reference());
            left.put("baseline", setting.baseline());
            left.put("coordinates", setting.coordinates());
            left.values().removeIf(value -> value == null || value.isBlank());
        }

        String optional(String key, String otherwise) {
            return Objects.requireNonNullElse(left.remove(key), otherwise).strip();
        }

        String required(String key) {
            if (!left.containsKey(key)) {
                throw error.apply("\"" + key + "\" is missing");
            }
            return optional(key, "");
        }

        void refuseTheRest(String kind) {
            if (!left.isEmpty()) {
                throw error.apply(
                        "a " + kind + " registry takes no \"" + String.join("\" or \"", left.keySet()) + "\"");
            }
        }
    }
}
