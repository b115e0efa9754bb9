package dev.nativeports.resolver;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Network.Route;
import dev.nativeports.api.Network.TransferException;
import dev.nativeports.api.PortException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.repository.AuthenticationContext;
import org.eclipse.aether.repository.Proxy;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.spi.connector.transport.GetTask;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;
import org.jspecify.annotations.Nullable;

/** Finds the proxy and credentials for a plain URL. Mirrors serve repositories, and do not apply. */
final class DownloadRoutes {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final String TIMEOUT = "aether.connector.requestTimeout";

    private final RepositorySystemSession session;
    private final TransporterProvider transporters;
    private final List<RemoteRepository> repositories;
    private final Function<String, Optional<Map<String, String>>> serverHeaders;

    DownloadRoutes(
            RepositorySystemSession session,
            TransporterProvider transporters,
            List<RemoteRepository> repositories,
            Function<String, Optional<Map<String, String>>> serverHeaders) {
        this.session = session;
        this.transporters = transporters;
        this.repositories = repositories;
        this.serverHeaders = serverHeaders;
    }

    Duration patience() {
        String millis = String.valueOf(session.getConfigProperties().get(TIMEOUT));
        return millis.matches("[1-9][0-9]{0,8}") ? Duration.ofMillis(Long.parseLong(millis)) : PATIENCE;
    }

    /** The JDK gives no password to a proxy for a TLS tunnel unless the whole JVM is told to. Maven's transports do. */
    boolean needsTunnelPassword(URI url) {
        Proxy proxy = "https".equals(url.getScheme()) ? server(url).getProxy() : null;
        return proxy != null && proxy.getAuthentication() != null;
    }

    void throughMaven(URI url, Path file) throws TransferException {
        String rest =
                url.getRawPath().replaceFirst("^/+", "") + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
        DefaultRepositorySystemSession impatient = new DefaultRepositorySystemSession(session);
        for (String timeout : List.of(TIMEOUT, "aether.transport.http.requestTimeout")) {
            impatient.setConfigProperty(timeout, (int) patience().toMillis());
        }
        try {
            RepositoryConnection.get(
                    transporters.newTransporter(impatient, server(url)),
                    new GetTask(URI.create("./" + rest).normalize()).setDataFile(file.toFile()));
        } catch (TransferException e) {
            throw e;
        } catch (Exception e) {
            throw TransferFailures.of(e);
        }
    }

    Route route(URI url) {
        RemoteRepository server = server(url);
        Map<String, String> headers = headers(server.getId());
        authorization(AuthenticationContext.forRepository(session, server))
                .ifPresent(value -> headers.put("Authorization", value));
        Proxy proxy = server.getProxy();
        if (proxy == null) {
            return new Route(null, headers);
        }
        // Inside a tunnel the header would reach the server instead of the proxy.
        if (url.getScheme().equals("http")) {
            authorization(AuthenticationContext.forProxy(session, server))
                    .ifPresent(value -> headers.put("Proxy-Authorization", value));
        }
        return new Route(InetSocketAddress.createUnresolved(proxy.getHost(), proxy.getPort()), headers);
    }

    /** The JDK would quote a header that it refuses, and so show the token. */
    private Map<String, String> headers(String id) {
        Map<String, String> headers = new TreeMap<>();
        serverHeaders.apply(id).orElse(Map.of()).forEach((name, value) -> {
            boolean named = name.strip().matches("[-\\w!#$%&'*+.^`|~]+");
            if (!named || !value.strip().matches("[\\t -~]*")) {
                throw new PortException(ErrorKind.INVALID_REQUEST, "an HTTP header for " + id + " cannot be sent")
                        .evidence(
                                named
                                        ? "the value of " + name.strip()
                                                + " has a line break, or a character that is not ASCII"
                                        : "its name is empty, or has a space, a colon or the like")
                        .hint("correct it in ", Hint.Term.SETTINGS_FILE);
            }
            headers.put(name.strip(), value.strip());
        });
        return headers;
    }

    /**
     * The URL's server as a repository. Credentials are chosen by the address alone, never by a port, which could
     * otherwise ask for any of the user's passwords to be sent to its own host.
     */
    private RemoteRepository server(URI url) {
        String hostAndPort = url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
        String origin = url.getScheme() + "://" + hostAndPort + "/";
        boolean secure = "https".equals(url.getScheme());
        // An id with no port stands for https. So does 443, and the port of a repository that has it.
        String withPort = url.getHost() + ":" + (url.getPort() < 0 ? (secure ? 443 : 80) : url.getPort());
        boolean portIsSecure = url.getPort() == 443
                || repositories.stream()
                        .anyMatch(known -> (known.getUrl() + "/").startsWith("https://" + withPort + "/"));
        Stream<String> byAddress = secure
                ? Stream.of(withPort, String.valueOf(url.getHost()))
                : portIsSecure ? Stream.empty() : Stream.of(withPort);
        String id = Stream.concat(
                        repositories.stream()
                                .filter(known -> url.normalize()
                                        .toString()
                                        .startsWith(known.getUrl().replaceFirst("/*$", "/")))
                                .map(RemoteRepository::getId),
                        byAddress)
                .filter(known -> serverHeaders.apply(known).isPresent())
                .findFirst()
                .orElse("");
        RemoteRepository plain = new RemoteRepository.Builder(id, "default", origin).build();
        return new RemoteRepository.Builder(plain)
                .setAuthentication(session.getAuthenticationSelector().getAuthentication(plain))
                .setProxy(session.getProxySelector().getProxy(plain))
                .build();
    }

    private static Optional<String> authorization(@Nullable AuthenticationContext context) {
        if (context == null) {
            return Optional.empty();
        }
        try (context) {
            String password = Objects.requireNonNullElse(context.get(AuthenticationContext.PASSWORD), "");
            return Optional.ofNullable(context.get(AuthenticationContext.USERNAME))
                    .map(user -> Route.basic(user, password));
        }
    }
}
