package dev.nativeports.it.harness;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP proxy that demands a password, and reaches only loopback servers. */
public final class ProxyServer implements AutoCloseable {
    public static final String PASSWORD = "s3cret-of-the-proxy";

    private final ServerSocket socket = new ServerSocket(0, 16, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<String> served = new CopyOnWriteArrayList<>();

    public ProxyServer() throws IOException {
        threads.execute(this::accept);
    }

    /** A {@code <proxies>} element for settings.xml. */
    public String settings(String nonProxyHosts) {
        return """
                <proxies><proxy><id>p</id><protocol>http</protocol><host>127.0.0.1</host><port>%s</port>
                <username>me</username><password>%s</password><nonProxyHosts>%s</nonProxyHosts></proxy></proxies>
                """.formatted(socket.getLocalPort(), PASSWORD, nonProxyHosts);
    }

    /** The method and target of each request that was passed on. */
    public List<String> served() {
        return List.copyOf(served);
    }

    @Override
    public void close() throws IOException {
        socket.close();
        threads.shutdownNow();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = socket.accept();
                threads.execute(() -> serve(client));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void serve(Socket client) {
        try (client) {
            String head = head(client.getInputStream());
            String expected = Base64.getEncoder().encodeToString(bytes("me:" + PASSWORD));
            if (!head.contains("Proxy-Authorization: Basic " + expected)) {
                client.getOutputStream()
                        .write(
                                bytes(
                                        "HTTP/1.1 407 No\r\nProxy-Authenticate: Basic realm=\"proxy\"\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"));
                return;
            }
            String[] request = head.split(" ", 3);
            boolean tunnel = request[0].equals("CONNECT");
            URI target = URI.create((tunnel ? "https://" : "") + request[1]);
            if (!target.getHost().equals("127.0.0.1")) {
                return;
            }
            served.add(request[0] + " " + request[1]);
            try (Socket server = new Socket(InetAddress.getLoopbackAddress(), target.getPort())) {
                (tunnel ? client : server).getOutputStream().write(bytes(tunnel ? "HTTP/1.1 200 OK\r\n\r\n" : head));
                threads.execute(() -> pump(client, server));
                pump(server, client);
            }
        } catch (IOException gone) {
            // The client reports it.
        }
    }

    private static void pump(Socket from, Socket to) {
        try (from;
                to) {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException gone) {
            // One side has closed.
        }
    }

    private static String head(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = in.read();
            if (next < 0) {
                throw new IOException("the request has no end");
            }
            head.append((char) next);
        }
        return head.toString();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }
}
