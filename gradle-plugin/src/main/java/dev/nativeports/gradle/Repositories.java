package dev.nativeports.gradle;

import dev.nativeports.api.Network;
import dev.nativeports.api.RepositoryAccess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.artifacts.repositories.ArtifactRepository;
import org.gradle.api.artifacts.repositories.MavenArtifactRepository;
import org.gradle.api.credentials.Credentials;
import org.gradle.api.credentials.HttpHeaderCredentials;
import org.gradle.api.credentials.PasswordCredentials;
import org.gradle.api.internal.GradleInternal;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.internal.artifacts.repositories.AuthenticationSupportedInternal;
import org.jspecify.annotations.Nullable;

/**
 * A project's Maven repositories, with the credentials that stand in the script. A running task cannot have Gradle fetch
 * coordinates that it has only just learnt, so the engine's own client gets these.
 */
public record Repositories(List<Network.Repository> list, List<RepositoryAccess.Server> servers) {
    static final Repositories NONE = new Repositories(List.of(), List.of());

    private static final Pattern CREDENTIAL = Pattern.compile("(.+)(?:Username|AuthHeaderName)");

    /** Gradle's public API shows neither the repositories of the settings, nor credentials without making empty ones. */
    static Repositories of(Project project) {
        List<ArtifactRepository> declared = project.getRepositories().isEmpty()
                ? ((GradleInternal) project.getGradle())
                        .getSettings()
                        .getDependencyResolutionManagement()
                        .getRepositories()
                : project.getRepositories();
        Repositories found = new Repositories(new ArrayList<>(), new ArrayList<>());
        for (ArtifactRepository repository : declared) {
            if (repository instanceof MavenArtifactRepository maven && maven.getUrl() != null) {
                found.list.add(
                        new Network.Repository(maven.getName(), maven.getUrl().toString()));
                Credentials credentials = credentials((AuthenticationSupportedInternal) maven);
                if (credentials instanceof PasswordCredentials password) {
                    found.servers.add(new RepositoryAccess.Server(
                            maven.getName(), password.getUsername(), password.getPassword(), new HashMap<>()));
                } else if (credentials instanceof HttpHeaderCredentials token) {
                    found.servers.add(new RepositoryAccess.Server(
                            maven.getName(), null, null, header(token.getName(), token.getValue())));
                }
            }
        }
        return found;
    }

    private static @Nullable Credentials credentials(AuthenticationSupportedInternal repository) {
        try {
            return repository.getConfiguredCredentials().getOrNull();
        } catch (IllegalStateException | GradleException e) {
            // Their properties are missing, which Gradle reports if it needs the repository.
            return null;
        }
    }

    RepositoryAccess access(boolean offline, Path downloads, ProviderFactory providers) {
        return new RepositoryAccess.Declared(offline, downloads, list, () -> servers(providers), proxies());
    }

    /** Gradle's own convention gives the credentials of any other id. */
    private List<RepositoryAccess.Server> servers(ProviderFactory providers) {
        Map<String, String> properties =
                providers.gradlePropertiesPrefixedBy("").get();
        Map<String, RepositoryAccess.Server> all = new HashMap<>();
        for (String name : properties.keySet()) {
            Matcher credential = CREDENTIAL.matcher(name);
            if (credential.matches()) {
                String id = credential.group(1);
                all.put(
                        id,
                        new RepositoryAccess.Server(
                                id,
                                properties.get(id + "Username"),
                                properties.get(id + "Password"),
                                header(properties.get(id + "AuthHeaderName"), properties.get(id + "AuthHeaderValue"))));
            }
        }
        servers.forEach(server -> all.put(server.id(), server));
        return List.copyOf(all.values());
    }

    private static Map<String, String> header(@Nullable String name, @Nullable String value) {
        return new HashMap<>(name == null || value == null ? Map.of() : Map.of(name, value));
    }

    private static List<RepositoryAccess.Proxy> proxies() {
        List<RepositoryAccess.Proxy> proxies = new ArrayList<>();
        for (String protocol : List.of("https", "http")) {
            String host = System.getProperty(protocol + ".proxyHost", "").strip();
            if (!host.isEmpty()) {
                proxies.add(new RepositoryAccess.Proxy(
                        protocol,
                        host,
                        Integer.getInteger(protocol + ".proxyPort", protocol.equals("https") ? 443 : 80),
                        System.getProperty(protocol + ".proxyUser"),
                        System.getProperty(protocol + ".proxyPassword"),
                        System.getProperty("http.nonProxyHosts", "localhost|127.*|[::1]")));
            }
        }
        return proxies;
    }
}
