package dev.nativeports.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.Network;
import dev.nativeports.api.Network.Route;
import dev.nativeports.testing.FileServer;
import dev.nativeports.testing.RecordingLog;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpDownloaderTest {
    private static final byte[] CONTENT = "the whole file".getBytes(StandardCharsets.UTF_8);

    @TempDir
    Path temp;

    private FileServer server;
    private Path file;

    @BeforeEach
    void start() throws IOException {
        server = new FileServer(temp);
        file = temp.resolve("file");
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aServerErrorAndADownloadCutShortAreTriedAgain() {
        URI url = server.handle("/x", exchange -> {
            int attempt = server.requests().size();
            exchange.sendResponseHeaders(attempt == 1 ? 503 : 200, CONTENT.length);
            exchange.getResponseBody().write(CONTENT, 0, attempt == 2 ? 4 : CONTENT.length);
            exchange.getResponseBody().flush();
        });

        server.download(url, file);

        assertThat(file).hasBinaryContent(CONTENT);
        assertThat(server.requests()).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1 | 2 | 1", "3600 | 1 | 3600", "Wed, 01 Jan 2121 00:00:00 GMT | 1 | "})
    void aBusyServerIsGivenTheTimeThatItAsksForUnlessThatIsLong(String header, int requests, String seconds) {
        URI url = server.handle("/x", exchange -> {
            exchange.getResponseHeaders().set("Retry-After", server.requests().size() == 1 ? header : "3600");
            exchange.sendResponseHeaders(429, -1);
        });
        RecordingLog log = new RecordingLog();
        HttpDownloader downloader =
                new HttpDownloader(any -> Network.Route.DIRECT, Duration.ofSeconds(30), Duration.ZERO, log);

        assertThatThrownBy(() -> downloader.download(url, file))
                .satisfies(e -> assertThat(log.lines() + e.getMessage())
                        .contains("asks for a wait of " + Objects.toString(seconds, "")));
        assertThat(server.requests()).hasSize(requests);
    }

    @ParameterizedTest
    @CsvSource({"500, 3", "429, 3", "404, 1", "403, 1"})
    void attemptsAreBoundedAndARefusalIsFinal(int status, int attempts) {
        URI url = server.handle("/x", exchange -> exchange.sendResponseHeaders(status, -1));

        assertThatThrownBy(() -> server.download(URI.create(url + "?token=secret"), file))
                .hasMessageContaining("answered " + status)
                .hasMessageContaining(url.toString())
                .hasMessageNotContaining("secret");
        assertThat(server.requests()).hasSize(attempts);
    }

    @Test
    void aStalledDownloadEnds() {
        URI url = server.handle("/x", exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().flush();
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        HttpDownloader impatient =
                new HttpDownloader(any -> Route.DIRECT, Duration.ofMillis(100), Duration.ZERO, new RecordingLog());

        assertThatThrownBy(() -> impatient.download(url, file))
                .hasMessageContaining("timed out")
                .hasMessageContaining("attempt 3");
    }

    @Test
    void theAddressAndTheBytesAreLeftAsTheyAre() {
        URI url = server.handle("/x", exchange -> {
            exchange.getResponseHeaders().add("Content-Encoding", "gzip");
            FileServer.send(exchange, CONTENT);
        });

        server.download(URI.create(url + "/1.0%2Bdfsg.tgz?a=b%26c"), file);

        assertThat(file).hasBinaryContent(CONTENT);
        assertThat(server.requests()).containsExactly("/x/1.0%2Bdfsg.tgz?a=b%26c");
    }

    @Test
    void credentialsDoNotFollowARedirectToAnotherServer() throws IOException {
        try (FileServer other = new FileServer(temp)) {
            URI echo = other.handle(
                    "/echo",
                    exchange -> FileServer.send(
                            exchange,
                            String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
                                    .getBytes(StandardCharsets.UTF_8)));
            URI first = server.handle("/x", exchange -> {
                exchange.getResponseHeaders().add("Location", echo.toString());
                exchange.sendResponseHeaders(exchange.getRequestHeaders().containsKey("Authorization") ? 302 : 401, -1);
            });
            Route signedIn = new Route(null, Map.of("Authorization", Route.basic("me", "secret")));

            new HttpDownloader(
                            url -> url.getPort() == first.getPort() ? signedIn : Route.DIRECT,
                            Duration.ofSeconds(30),
                            Duration.ZERO,
                            new RecordingLog())
                    .download(first, file);

            assertThat(file).hasContent("null");
        }
    }

    @ParameterizedTest
    @CsvSource({"/x, redirects", "file:/nowhere, not an http"})
    void redirectsNeitherLoopNorLeaveTheWeb(String location, String reason) {
        URI url = server.handle("/x", exchange -> {
            exchange.getResponseHeaders().add("Location", location);
            exchange.sendResponseHeaders(302, -1);
        });

        assertThatThrownBy(() -> server.download(url, file)).hasMessageContaining(reason);
    }
}
