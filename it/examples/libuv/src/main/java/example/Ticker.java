package example;

import static nativeports.libuv.Libuv.*;

/** A repeating timer. */
final class Ticker extends uv_timer_cb {
    private final int wanted;
    private int fired;

    private Ticker(int wanted) {
        this.wanted = wanted;
    }

    /** Runs the loop until the timer has fired so many times, and returns the count. */
    static int tick(int times) {
        // C holds on to both, so they must stay alive until the loop ends.
        try (uv_timer_t timer = new uv_timer_t();
                Ticker ticker = new Ticker(times)) {
            Main.check(uv_timer_init(uv_default_loop(), timer));
            Main.check(uv_timer_start(timer, ticker, 1, 5));
            uv_run(uv_default_loop(), UV_RUN_DEFAULT);
            return ticker.fired;
        }
    }

    @Override
    public void call(uv_timer_t timer) {
        if (++fired == wanted) {
            uv_close(new uv_handle_t(timer), null);
        }
    }
}
