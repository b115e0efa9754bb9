package dev.nativeports.it.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A real redis-server on a free loopback port. */
public final class RedisServer implements AutoCloseable {
    private final int port;
    private final Run run;

    public RedisServer(Path folder) throws IOException, InterruptedException {
        this(folder, false);
    }

    /** With {@code tls} it speaks nothing else, and its certificate is {@code certificate.pem} in the folder. */
    public RedisServer(Path folder, boolean tls) throws IOException, InterruptedException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        List<String> command = new ArrayList<>(List.of("redis-server", "--bind", "127.0.0.1", "--save", ""));
        command.addAll(List.of("--port", tls ? "0" : port()));
        if (tls) {
            LoopbackCertificate.make(folder);
            command.addAll(List.of("--tls-port", port(), "--tls-auth-clients", "no"));
            command.addAll(List.of("--tls-cert-file", "certificate.pem", "--tls-key-file", "key.pem"));
        }
        run = new Run(folder, Map.of(), command);
        for (int tries = 0; !run.output().contains("Ready to accept connections"); tries++) {
            if (tries == 600 || !run.process().isAlive()) {
                close();
                throw new AssertionError("redis-server did not start:\n" + run.output());
            }
            Thread.sleep(50);
        }
    }

    public String port() {
        return String.valueOf(port);
    }

    @Override
    public void close() {
        run.process().destroyForcibly();
    }
}
