package example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static nativeports.libuv.LibuvApi.*;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import nativeports.libuv.Libuv.*;
import org.bytedeco.javacpp.BytePointer;

/** Sends one client's bytes back to it, then closes. */
final class EchoServer {
    private static final String HOST = "127.0.0.1";

    private final uv_loop_t loop = uv_default_loop();
    private final uv_tcp_t server = new uv_tcp_t();
    private final uv_tcp_t client = new uv_tcp_t();
    private final BytePointer memory = new BytePointer(4096);

    private final uv_alloc_cb allocate =
            uv_alloc_cb.of((handle, suggested, buffer) -> buffer.base(memory).len(memory.capacity()));

    private final uv_read_cb read = uv_read_cb.of((stream, count, buffer) -> {
        if (count > 0) {
            uv_try_write(stream, buffer.len(count).limit(1));
        } else if (count < 0) {
            uv_close(new uv_handle_t(client), null);
            uv_close(new uv_handle_t(server), null);
        }
    });

    private final uv_connection_cb connected = uv_connection_cb.of((listener, status) -> {
        if (status < 0) {
            throw new IllegalStateException(uv_strerror(status));
        }
        uv_tcp_init(loop, client);
        uv_accept(listener, new uv_stream_t(client));
        uv_read_start(new uv_stream_t(client), allocate, read);
    });

    /** Starts a server, sends it the text from a Java socket, and returns the answer. */
    static String roundTrip(String text) {
        EchoServer echo = new EchoServer();
        int port = echo.listen();
        CompletableFuture<String> answer = CompletableFuture.supplyAsync(() -> ask(port, text));
        uv_run(echo.loop, UV_RUN_DEFAULT);
        // C holds on to the handles and the buffer until here.
        Reference.reachabilityFence(echo);
        return answer.join();
    }

    private int listen() {
        try (sockaddr_in address = new sockaddr_in()) {
            uv_ip4_addr(HOST, 0, address);
            uv_tcp_init(loop, server);
            uv_tcp_bind(server, new sockaddr(address), 0);
            uv_listen(new uv_stream_t(server), 1, connected);
            uv_tcp_getsockname(server, new sockaddr(address), new int[] {address.sizeof()});
            return Short.toUnsignedInt(Short.reverseBytes(address.sin_port()));
        }
    }

    private static String ask(int port, String text) {
        try (Socket socket = new Socket(HOST, port)) {
            socket.getOutputStream().write(text.getBytes(UTF_8));
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
