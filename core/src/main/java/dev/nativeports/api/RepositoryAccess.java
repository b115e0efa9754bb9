package dev.nativeports.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a front end that is not Maven has the standalone engine reach servers and Maven repositories. */
public sealed interface RepositoryAccess {
    boolean offline();

    /**
     * As Maven's settings say.
     *
     * @param userSettings by default {@code ~/.m2/settings.xml}
     */
    record FromSettings(boolean offline, @Nullable Path userSettings, Map<String, String> environment)
            implements RepositoryAccess {}

    /**
     * As the build says.
     *
     * @param downloads the folder that keeps artifacts
     * @param servers is asked only when a server is about to be reached
     */
    record Declared(
            boolean offline,
            Path downloads,
            List<Network.Repository> repositories,
            Supplier<List<Server>> servers,
            List<Proxy> proxies)
            implements RepositoryAccess {}

    /** The credentials for a repository's id, or for a host. */
    record Server(
            String id, @Nullable String user, @Nullable String password, Map<String, String> headers) {
        @Override
        public String toString() {
            return id;
        }
    }

    /** {@code nonProxyHosts} has patterns with {@code |} between them. */
    record Proxy(
            String protocol,
            String host,
            int port,
            @Nullable String user,
            @Nullable String password,
            @Nullable String nonProxyHosts) {
        @Override
        public String toString() {
            return host + ":" + port;
        }
    }

    /** The standalone engine has one as a service. */
    interface Client {
        /** Nothing is read before the network is used. What it holds then ends with the session. */
        Network connect(RepositoryAccess access, BuildSession session, Log log);
    }
}
