package example;

import static nativeports.libuv.LibuvApi.*;

/** A timer and a TCP echo server on libuv's event loop, with callbacks written in Java. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.out.println("libuv " + uv_version_string());
        System.out.println("timer fired " + Ticker.tick(3) + " times");
        System.out.println("echo: " + EchoServer.roundTrip("hello from Java"));
    }
}
