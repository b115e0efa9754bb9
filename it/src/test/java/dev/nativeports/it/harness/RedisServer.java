package dev.nativeports.it.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;

/** A real redis-server on a free loopback port. */
public final class RedisServer implements AutoCloseable {
    private final int port;
    private final Run run;

    public RedisServer(Path folder) throws IOException, InterruptedException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        run = Run.of(folder, "redis-server", "--bind", "127.0.0.1", "--port", String.valueOf(port), "--save", "");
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
