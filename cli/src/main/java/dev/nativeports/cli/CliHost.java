package dev.nativeports.cli;

import dev.nativeports.api.BuildSession;
import dev.nativeports.api.Host;
import dev.nativeports.api.Log;
import dev.nativeports.api.Network;
import dev.nativeports.api.RepositoryAccess;
import dev.nativeports.standalone.RepositoryClient;
import java.nio.file.Path;
import java.util.Map;

/** This process as the engine's host. */
record CliHost(Log log, Path workingDirectory, BuildSession session, RepositoryAccess access) implements Host {
    @Override
    public Map<String, String> environment() {
        return System.getenv();
    }

    @Override
    public Jdk jdk() {
        return Jdk.running();
    }

    @Override
    public Network network(Log engineLog) {
        return new RepositoryClient().connect(access, session, engineLog);
    }
}
