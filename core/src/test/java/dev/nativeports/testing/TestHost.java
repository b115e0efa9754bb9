package dev.nativeports.testing;

import dev.nativeports.api.BuildSession;
import dev.nativeports.api.Host;
import dev.nativeports.api.Log;
import dev.nativeports.api.Network;
import dev.nativeports.toolchain.Jdk;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A front end with no network, whose builds have variables, a folder and a JDK that are not the process's. */
public final class TestHost implements Host, AutoCloseable {
    public final RecordingLog log = new RecordingLog();
    public final Map<String, String> environment = new HashMap<>(System.getenv());
    public Path workingDirectory;
    public Jdk jdk = Jdk.running();
    public Network network = new Offline();
    public Runnable beforeChange = () -> {};
    private final BuildSession session = new BuildSession(Instant.now());

    public TestHost(Path workingDirectory) {
        this.workingDirectory = workingDirectory;
    }

    @Override
    public Log log() {
        return log;
    }

    @Override
    public Map<String, String> environment() {
        return environment;
    }

    @Override
    public Path workingDirectory() {
        return workingDirectory;
    }

    @Override
    public Jdk jdk() {
        return jdk;
    }

    @Override
    public BuildSession session() {
        return session;
    }

    @Override
    public void bindingsWillChange() {
        beforeChange.run();
    }

    @Override
    public Network network(Log engineLog) {
        return network;
    }

    /** Ends the build. */
    @Override
    public void close() {
        session.close();
    }

    private static final class Offline implements Network {
        @Override
        public boolean offline() {
            return true;
        }

        @Override
        public Duration timeout() {
            throw new AssertionError("offline");
        }

        @Override
        public Route route(URI url) {
            throw new AssertionError("offline");
        }

        @Override
        public List<Repository> projectRepositories() {
            return List.of();
        }

        @Override
        public Optional<Path> resolve(String coordinates) {
            return Optional.empty();
        }

        @Override
        public Optional<Repository> mirrorOf(Repository repository) {
            return Optional.empty();
        }

        @Override
        public Optional<Path> resolve(Repository repository, boolean useMirror, String coordinates) {
            return Optional.empty();
        }

        @Override
        public List<String> laterVersions(Repository repository, String coordinates) {
            throw new AssertionError("offline");
        }

        @Override
        public Connection connect(Repository repository) {
            throw new AssertionError("offline");
        }
    }
}
