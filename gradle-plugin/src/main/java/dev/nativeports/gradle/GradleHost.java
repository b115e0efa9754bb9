package dev.nativeports.gradle;

import dev.nativeports.api.BuildSession;
import dev.nativeports.api.Host;
import dev.nativeports.api.Log;
import dev.nativeports.api.Network;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/** Gradle as the engine's host, for one task. */
final class GradleHost implements Host {
    private final Log log;
    private final Jdk jdk;
    private final BuildSession session;
    private final Function<Log, Network> network;
    private volatile boolean changedBindings;

    GradleHost(Log log, Jdk jdk, BuildSession session, Function<Log, Network> network) {
        this.log = log;
        this.jdk = jdk;
        this.session = session;
        this.network = network;
    }

    @Override
    public Log log() {
        return log;
    }

    /** The daemon takes the variables of each client. */
    @Override
    public Map<String, String> environment() {
        return System.getenv();
    }

    /** The daemon's own folder stays as it was, but this property is the client's. */
    @Override
    public Path workingDirectory() {
        return Path.of(System.getProperty("user.dir"));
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
    public Network network(Log engineLog) {
        return network.apply(engineLog);
    }

    /** Gradle itself compiles again what uses a changed constant. */
    @Override
    public void bindingsWillChange() {
        changedBindings = true;
    }

    boolean changedBindings() {
        return changedBindings;
    }
}
