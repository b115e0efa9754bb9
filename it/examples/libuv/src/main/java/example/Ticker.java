package example;

import static nativeports.libuv.LibuvApi.*;

import java.util.concurrent.atomic.AtomicInteger;
import nativeports.libuv.Libuv.*;

/** A repeating timer. */
final class Ticker {
    private Ticker() {}

    /** Runs the loop until the timer has fired so many times, and returns the count. */
    static int tick(int times) {
        AtomicInteger fired = new AtomicInteger();
        // C holds on to both, so they must stay open until the loop ends.
        try (uv_timer_t timer = new uv_timer_t();
                uv_timer_cb tick = uv_timer_cb.of(handle -> {
                    if (fired.incrementAndGet() == times) {
                        uv_close(new uv_handle_t(handle), null);
                    }
                })) {
            uv_timer_init(uv_default_loop(), timer);
            uv_timer_start(timer, tick, 1, 5);
            uv_run(uv_default_loop(), UV_RUN_DEFAULT);
            return fired.get();
        }
    }
}
