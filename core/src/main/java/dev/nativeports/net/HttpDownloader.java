package dev.nativeports.net;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Network.Route;
import dev.nativeports.api.PortException;
import dev.nativeports.format.archive.Archives;
import dev.nativeports.secret.Urls;
import dev.nativeports.store.FileSink;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.net.ssl.SSLHandshakeException;

/**
 * Downloads a URL byte for byte. Maven's own transports will not do: they unpack a gzip content encoding, which changes
 * the hash, and some mangle queries.
 */
public final class HttpDownloader {
    public static final int ATTEMPTS = 3;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);
    private static final int MAX_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final Function<URI, Route> routes;
    private final Duration patience;
    private final Duration pause;
    private final Log log;

    /**
     * @param routes asked for every URL, so that a redirect never carries one host's credentials to another
     * @param patience how long a server may stay silent
     * @param pause the wait before the second attempt; later ones wait longer
     */
    public HttpDownloader(Function<URI, Route> routes, Duration patience, Duration pause, Log log) {
        this.routes = routes;
        this.patience = patience;
        this.pause = pause;
        this.log = log;
    }

    public void download(URI url, Path file) {
        for (int attempt = 1; ; attempt++) {
            try {
                follow(url, file);
                return;
            } catch (IOException e) {
                String reason = Urls.redacted(e.getClass().getSimpleName() + ": " + e.getMessage());
                Duration wait = e instanceof Busy busy ? busy.asked : pause.multipliedBy(attempt);
                boolean lasting = wait.compareTo(LONGEST_WAIT) > 0
                        || e instanceof UnknownHostException
                        || e instanceof SSLHandshakeException;
                if (lasting || attempt == ATTEMPTS) {
                    throw failure(url, reason + " (attempt " + attempt + ", " + routes.apply(url) + ")")
                            .hint(
                                    "check the network, and the proxies in ",
                                    Hint.Term.TOOL,
                                    "'s ",
                                    Hint.Term.SETTINGS_FILE);
                }
                log.warn("trying " + Urls.redacted(url) + " again after " + reason);
                sleep(url, wait);
            }
        }
    }

    private void follow(URI first, Path file) throws IOException {
        URI url = first;
        for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
            HttpURLConnection connection = open(url, "https".equals(first.getScheme()));
            try {
                int status = connection.getResponseCode();
                String location = connection.getHeaderField("Location");
                if (status == HttpURLConnection.HTTP_OK) {
                    save(connection, first, file);
                    return;
                } else if (REDIRECTS.contains(status) && location != null) {
                    url = redirect(url, location);
                } else if (status >= 500 || status == 408 || status == 429 || status < 0) {
                    Optional<Duration> asked = retryAfter(connection);
                    throw asked.isPresent()
                            ? new Busy(status, asked.get())
                            : new IOException("the server answered " + status);
                } else {
                    throw refusal(first, url, status);
                }
            } finally {
                connection.disconnect();
            }
        }
        throw failure(first, "more than " + MAX_REDIRECTS + " redirects");
    }

    /** The header has seconds or a date. */
    private static Optional<Duration> retryAfter(HttpURLConnection connection) {
        long seconds = connection.getHeaderFieldLong("Retry-After", -1);
        if (seconds >= 0) {
            return Optional.of(Duration.ofSeconds(seconds));
        }
        long now = connection.getDate() > 0 ? connection.getDate() : System.currentTimeMillis();
        return Optional.of(connection.getHeaderFieldDate("Retry-After", 0))
                .filter(date -> date > now)
                .map(date -> Duration.ofMillis(date - now));
    }

    /** The server says when to come back. */
    private static final class Busy extends IOException {
        private static final long serialVersionUID = 1L;

        final Duration asked;

        Busy(int status, Duration asked) {
            super("the server answered " + status + ", and asks for a wait of " + asked.toSeconds() + " s");
            this.asked = asked;
        }
    }

    /** With {@code secret}, the first address was https, so credentials are not for a connection in the clear. */
    private HttpURLConnection open(URI url, boolean secret) throws IOException {
        if (url.getHost() == null || !List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
            throw failure(url, "it is not an http or https address");
        }
        Route route = routes.apply(url);
        InetSocketAddress proxy = route.proxy();
        HttpURLConnection connection = (HttpURLConnection)
                (proxy == null
                        ? url.toURL().openConnection()
                        : url.toURL().openConnection(new Proxy(Proxy.Type.HTTP, proxy)));
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) patience.toMillis());
        connection.setReadTimeout((int) patience.toMillis());
        connection.setRequestProperty("User-Agent", "nativeports");
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("Accept-Encoding", "identity");
        route.headers().forEach((name, value) -> {
            if (!secret || url.getScheme().equals("https") || name.equals("Proxy-Authorization")) {
                connection.setRequestProperty(name, value);
            }
        });
        return connection;
    }

    private static URI redirect(URI from, String location) {
        try {
            return from.resolve(new URI(location));
        } catch (URISyntaxException e) {
            throw failure(from, "the server redirects to a malformed address");
        }
    }

    private void save(HttpURLConnection connection, URI url, Path file) throws IOException {
        long expected = connection.getContentLengthLong();
        if (expected > Archives.MAX_BYTES) {
            throw tooLarge(url);
        }
        long received = 0;
        long reported = System.nanoTime();
        try (InputStream in = connection.getInputStream();
                FileSink out = new FileSink(file)) {
            byte[] buffer = new byte[1 << 16];
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                out.write(buffer, read);
                received += read;
                if (received > Archives.MAX_BYTES) {
                    throw tooLarge(url);
                }
                if (System.nanoTime() - reported > TimeUnit.SECONDS.toNanos(5)) {
                    reported = System.nanoTime();
                    log.progress(Urls.redacted(url) + ": " + (received >> 20)
                            + (expected > 0 ? " of " + (expected >> 20) : "") + " MiB");
                }
            }
        }
        if (received < expected) {
            throw new IOException("the download ended after " + received + " of " + expected + " bytes");
        }
    }

    private static PortException tooLarge(URI url) {
        return failure(url, "it is larger than the limit of " + (Archives.MAX_BYTES >> 30) + " GiB");
    }

    private static PortException refusal(URI first, URI url, int status) {
        PortException failure = failure(first, "the server answered " + status);
        return switch (status) {
            case 401, 403 ->
                failure.hint(
                        "put its credentials in ",
                        Hint.Term.SETTINGS_FILE,
                        ", in a ",
                        Hint.Term.SERVER,
                        " whose id is "
                                + ("http".equals(url.getScheme())
                                        ? url.getHost() + ":" + (url.getPort() < 0 ? 80 : url.getPort())
                                        : url.getHost())
                                + (status == 403 ? "; some servers answer so for a missing file too" : ""));
            case 407 ->
                failure.hint(
                        "check the ",
                        Hint.field("username"),
                        " and ",
                        Hint.field("password"),
                        " of the ",
                        Hint.Term.PROXY,
                        " in ",
                        Hint.Term.SETTINGS_FILE);
            default -> failure;
        };
    }

    private static PortException failure(URI url, String reason) {
        return new PortException(ErrorKind.DOWNLOAD_FAILED, "could not download " + Urls.redacted(url))
                .evidence(reason);
    }

    private static void sleep(URI url, Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure(url, "interrupted");
        }
    }
}
