package dev.nativeports.standalone;

import dev.nativeports.api.BuildSession;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.Network;
import dev.nativeports.api.PortException;
import dev.nativeports.api.RepositoryAccess;
import dev.nativeports.resolver.ResolverNetwork;
import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.runtime.standalonestatic.StandaloneStaticRuntime;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.maven.settings.Proxy;
import org.apache.maven.settings.Server;
import org.apache.maven.settings.Settings;
import org.eclipse.aether.ConfigurationProperties;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;

/** The instances of Maven Resolver that one build has started. */
final class Resolvers implements BuildSession.Resource {
    private static final String HEADERS = ConfigurationProperties.HTTP_HEADERS + ".";

    private final List<Context> started = new CopyOnWriteArrayList<>();

    Network start(RepositoryAccess access, Log log) {
        ContextOverrides.Builder overrides = ContextOverrides.create().offline(access.offline());
        if (access instanceof RepositoryAccess.FromSettings maven) {
            overrides.withUserSettings(true).withUserSettingsXmlOverride(maven.userSettings());
            mavenHome(maven.environment()).ifPresent(overrides::withMavenSystemHomeOverride);
        } else if (access instanceof RepositoryAccess.Declared declared) {
            declare(declared, overrides);
        }
        Context context = create(overrides.build());
        started.add(context);
        RepositorySystemSession session = context.repositorySystemSession();
        return new ResolverNetwork(
                session,
                context.repositorySystem(),
                context.lookup().lookup(TransporterProvider.class).orElseThrow(),
                context.remoteRepositories(),
                id -> headers(session, id),
                log);
    }

    private static Context create(ContextOverrides overrides) {
        try {
            return new StandaloneStaticRuntime().create(overrides);
        } catch (IllegalStateException e) {
            // The parser quotes the text before a fault, which may be a password.
            String reason = String.valueOf(
                            Objects.requireNonNullElse(e.getCause(), e).getMessage())
                    .replaceAll("(?s)seen .*?[.]{3} @", "at ");
            throw new PortException(ErrorKind.INVALID_REQUEST, Message.of("could not read ", Hint.Term.SETTINGS_FILE))
                    .evidence(reason.strip())
                    .hint("correct the file");
        }
    }

    /** The installation whose {@code conf/settings.xml} Maven itself would read. */
    private static Optional<Path> mavenHome(Map<String, String> environment) {
        Stream<File> onPath = Stream.of(environment
                        .getOrDefault("PATH", environment.getOrDefault("Path", ""))
                        .split(File.pathSeparator, -1))
                .map(folder -> new File(folder, "mvn"))
                .filter(File::isFile)
                .flatMap(Resolvers::installation);
        return Stream.concat(Stream.ofNullable(environment.get("MAVEN_HOME")).map(File::new), onPath)
                .filter(home -> new File(home, "conf/settings.xml").isFile())
                .map(File::toPath)
                .findFirst();
    }

    private static Stream<File> installation(File program) {
        try {
            return Stream.ofNullable(program.toPath().toRealPath().getParent())
                    .map(bin -> bin.resolveSibling("").toFile());
        } catch (IOException e) {
            return Stream.empty();
        }
    }

    private static void declare(RepositoryAccess.Declared declared, ContextOverrides.Builder overrides) {
        Settings settings = new Settings();
        Map<String, Object> headers = new HashMap<>();
        for (RepositoryAccess.Server given : declared.servers().get()) {
            Server server = new Server();
            server.setId(given.id());
            server.setUsername(given.user());
            server.setPassword(given.password());
            settings.addServer(server);
            if (!given.headers().isEmpty()) {
                headers.put(HEADERS + given.id(), given.headers());
            }
        }
        for (RepositoryAccess.Proxy given : declared.proxies()) {
            Proxy proxy = new Proxy();
            proxy.setId(given.protocol());
            proxy.setProtocol(given.protocol());
            proxy.setHost(given.host());
            proxy.setPort(given.port());
            proxy.setUsername(given.user());
            proxy.setPassword(given.password());
            proxy.setNonProxyHosts(given.nonProxyHosts());
            settings.addProxy(proxy);
        }
        overrides
                .withUserSettings(true)
                .withEffectiveSettings(settings)
                .configProperties(headers)
                .withLocalRepositoryOverride(declared.downloads())
                .addRepositoriesOp(ContextOverrides.AddRepositoriesOp.REPLACE)
                .repositories(declared.repositories().stream()
                        .map(ResolverNetwork::remote)
                        .toList());
    }

    private static Optional<Map<String, String>> headers(RepositorySystemSession session, String id) {
        if (session.getConfigProperties().get(HEADERS + id) instanceof Map<?, ?> given) {
            Map<String, String> headers = new HashMap<>();
            given.forEach((name, value) -> headers.put(String.valueOf(name), String.valueOf(value)));
            return Optional.of(headers);
        }
        return Optional.ofNullable(session.getAuthenticationSelector()
                        .getAuthentication(ResolverNetwork.remote(new Network.Repository(id, ""))))
                .map(password -> Map.of());
    }

    @Override
    public void close() {
        started.forEach(Context::close);
    }
}
