package dev.nativeports.testing;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Network;
import dev.nativeports.api.PortException;
import dev.nativeports.net.HttpDownloader;
import dev.nativeports.net.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A loopback web server that counts requests, and the transport that downloads from it. */
public final class FileServer implements Transport, AutoCloseable {
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<String> requests = Collections.synchronizedList(new ArrayList<>());
    private final Map<String, byte[]> artifacts = new ConcurrentHashMap<>();
    private final Path folder;
    private boolean offline;

    /** @param folder where artifacts are kept */
    public FileServer(Path folder) throws IOException {
        this.folder = folder;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.start();
    }

    public URI serve(String path, byte[] content) {
        return handle(path, exchange -> send(exchange, content));
    }

    public URI handle(String path, HttpHandler handler) {
        server.createContext(path, exchange -> {
            requests.add(exchange.getRequestURI().toString());
            try (exchange) {
                handler.handle(exchange);
            }
        });
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path);
    }

    public static void send(HttpExchange exchange, byte[] content) throws IOException {
        exchange.sendResponseHeaders(200, content.length);
        exchange.getResponseBody().write(content);
    }

    public List<String> requests() {
        return List.copyOf(requests);
    }

    public void goOffline() {
        offline = true;
    }

    public void publish(String coordinates, byte[] content) {
        artifacts.put("::" + coordinates, content);
    }

    @Override
    public boolean offline() {
        return offline;
    }

    @Override
    public void download(URI url, Path file) {
        new HttpDownloader(any -> Network.Route.DIRECT, Duration.ofSeconds(30), Duration.ZERO, new RecordingLog())
                .download(url, file);
    }

    @Override
    public Path artifact(String coordinates) {
        return find("", coordinates)
                .orElseThrow(() -> new PortException(ErrorKind.DOWNLOAD_FAILED, "no repository has " + coordinates));
    }

    @Override
    public Optional<Path> find(String repository, String coordinates) {
        return Optional.ofNullable(artifacts.get(repository + "::" + coordinates))
                .map(content -> {
                    try {
                        return Files.write(Files.createTempFile(folder, "artifact", ""), content);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }

    @Override
    public boolean copy(String repository, String coordinates, Path file) {
        return find(repository, coordinates)
                .map(found -> found.toFile().renameTo(file.toFile()))
                .orElse(false);
    }

    @Override
    public void deploy(String repository, String coordinates, Path file) {
        requests.add("deploy " + coordinates);
        try {
            artifacts.put(repository + "::" + coordinates, Files.readAllBytes(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
