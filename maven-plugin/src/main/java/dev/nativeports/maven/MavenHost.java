package dev.nativeports.maven;

import dev.nativeports.api.BuildSession;
import dev.nativeports.api.Host;
import dev.nativeports.api.Log;
import dev.nativeports.api.Network;
import dev.nativeports.resolver.ResolverNetwork;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.apache.maven.settings.Server;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;

/** Maven as the engine's host, for one goal in one project. */
public final class MavenHost implements Host {
    private final MavenSession session;
    private final MavenProject project;
    private final RepositorySystem system;
    private final TransporterProvider transporters;
    private final Log log;

    public MavenHost(
            MavenSession session,
            MavenProject project,
            RepositorySystem system,
            TransporterProvider transporters,
            Log log) {
        this.session = session;
        this.project = project;
        this.system = system;
        this.transporters = transporters;
        this.log = log;
    }

    @Override
    public Log log() {
        return log;
    }

    /** The Maven daemon gives its own process the variables and the folder of each client. */
    @Override
    public Map<String, String> environment() {
        return System.getenv();
    }

    @Override
    public Path workingDirectory() {
        return Path.of("").toAbsolutePath();
    }

    @Override
    public Jdk jdk() {
        return Jdk.running();
    }

    @Override
    public BuildSession session() {
        return SessionEnd.sessionOf(session);
    }

    @Override
    public Network network(Log engineLog) {
        return new ResolverNetwork(
                session.getRepositorySession(),
                system,
                transporters,
                project.getRemoteProjectRepositories(),
                this::serverHeaders,
                engineLog);
    }

    /** A server's {@code httpHeaders}, which is where repositories that take tokens have them put. */
    private Optional<Map<String, String>> serverHeaders(String id) {
        Server server = session.getSettings().getServer(id);
        if (server == null) {
            return Optional.empty();
        }
        Map<String, String> headers = new TreeMap<>();
        if (server.getConfiguration() instanceof Xpp3Dom configuration) {
            for (Xpp3Dom list : configuration.getChildren("httpHeaders")) {
                for (Xpp3Dom header : list.getChildren()) {
                    if (header.getChild("name") != null && header.getChild("value") != null) {
                        headers.put(
                                header.getChild("name").getValue(),
                                header.getChild("value").getValue());
                    }
                }
            }
        }
        return Optional.of(headers);
    }

    @Override
    public void bindingsWillChange() {
        new Recompilation(ReactorModules.output(project)).bindingsWillChange();
    }
}
