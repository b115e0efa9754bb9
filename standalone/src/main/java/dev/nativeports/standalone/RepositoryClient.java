package dev.nativeports.standalone;

import dev.nativeports.api.BuildSession;
import dev.nativeports.api.Log;
import dev.nativeports.api.Network;
import dev.nativeports.api.RepositoryAccess;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives a network that starts Maven Resolver only when a server is to be reached, which an unchanged build never does. */
public final class RepositoryClient implements RepositoryAccess.Client {
    @Override
    public Network connect(RepositoryAccess access, BuildSession session, Log log) {
        return new Lazy(access, session, log);
    }

    private static final class Lazy implements Network {
        private final RepositoryAccess access;
        private final BuildSession session;
        private final Log log;
        private @Nullable Network started;

        Lazy(RepositoryAccess access, BuildSession session, Log log) {
            this.access = access;
            this.session = session;
            this.log = log;
        }

        private synchronized Network network() {
            if (started == null) {
                started = session.resource(Resolvers.class, Resolvers::new).start(access, log);
            }
            return started;
        }

        @Override
        public boolean offline() {
            return access.offline();
        }

        @Override
        public Duration timeout() {
            return network().timeout();
        }

        @Override
        public Route route(URI url) {
            return network().route(url);
        }

        @Override
        public boolean downloadInstead(URI url, Path file) throws TransferException {
            return network().downloadInstead(url, file);
        }

        @Override
        public List<Repository> projectRepositories() {
            return network().projectRepositories();
        }

        @Override
        public Optional<Path> resolve(String coordinates) throws TransferException {
            return network().resolve(coordinates);
        }

        @Override
        public Optional<Repository> mirrorOf(Repository repository) {
            return network().mirrorOf(repository);
        }

        @Override
        public Optional<Path> resolve(Repository repository, boolean useMirror, String coordinates)
                throws TransferException {
            return network().resolve(repository, useMirror, coordinates);
        }

        @Override
        public List<String> laterVersions(@Nullable Repository repository, String coordinates)
                throws TransferException {
            return network().laterVersions(repository, coordinates);
        }

        @Override
        public Connection connect(Repository repository) {
            return network().connect(repository);
        }
    }
}
