package timers;

import static nativeports.libuv.Libuv.*;

public final class Timers {
    private Timers() {}

    /** Runs one timer on a loop of its own, and says how often it fired. */
    public static int fireOnce() {
        int[] fired = {0};
        try (uv_loop_t loop = new uv_loop_t();
                uv_timer_t timer = new uv_timer_t();
                uv_timer_cb callback = new uv_timer_cb() {
                    @Override
                    public void call(uv_timer_t handle) {
                        fired[0]++;
                        uv_close(new uv_handle_t(handle), null);
                    }
                }) {
            uv_loop_init(loop);
            uv_timer_init(loop, timer);
            uv_timer_start(timer, callback, 0, 0);
            uv_run(loop, UV_RUN_DEFAULT);
            uv_loop_close(loop);
        }
        return fired[0];
    }
}
