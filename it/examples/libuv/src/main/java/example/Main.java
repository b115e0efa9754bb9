package example;

import static nativeports.libuv.Libuv.*;

/** A timer and a TCP echo server on libuv's event loop, with callbacks written in Java. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.out.println("libuv " + uv_version_string().getString());
        System.out.println("timer fired " + Ticker.tick(3) + " times");
        System.out.println("echo: " + EchoServer.roundTrip("hello from Java"));
    }

    static void check(int status) {
        if (status < 0) {
            throw new IllegalStateException(uv_strerror(status).getString());
        }
    }
}
