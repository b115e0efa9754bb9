package program;

import static nativeports.libuv.Libuv.*;
import static program.Tours.say;

import nativeports.Errno;
import nativeports.libuv.Libuv;
import nativeports.libuv.Libuv.uv_timer_cb;
import nativeports.libuv.Libuv.uv_timer_t;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerScope;

public final class LibuvTour implements Runnable {
    private static final class ThreeTicks extends uv_timer_cb {
        private int fired;

        @Override
        public void call(uv_timer_t timer) {
            if (++fired == 3) {
                uv_close(new uv_handle_t(timer), null);
            }
        }
    }

    @Override
    public void run() {
        try (PointerScope scope = new PointerScope()) {
            Libuv.uv_loop_t loop = new Libuv.uv_loop_t();
            uv_timer_t timer = new uv_timer_t();
            ThreeTicks ticks = new ThreeTicks();
            uv_loop_init(loop);
            uv_timer_init(loop, timer);
            uv_handle_set_data(new uv_handle_t(timer), null);
            uv_timer_start(timer, ticks, 1, 1);
            uv_walk(loop, uv_walk_cb.of((handle, argument) -> say("libuv walk", kind(handle.type()), handle.data(), argument)), null);
            say("libuv timer", uv_run(loop, UV_RUN_DEFAULT), ticks.fired, uv_loop_close(loop));

            say("libuv errno", uv_chdir("/no/such/folder") == UV_ENOENT, Errno.get());

            uv_buf_t buffer = uv_buf_init(new BytePointer("bytes"), 5);
            say("libuv buffer", buffer.base().getString(), buffer.len(), buffer.len(2).len());
            int error = uv_ip4_addr("not an address", 0, new sockaddr_in());
            say("libuv error", error == UV_EINVAL, uv_err_name(error).getString());
        }
    }

    private static String kind(int type) {
        switch (type) {
            case UV_TIMER:
                return "timer";
            case UV_TCP:
                return "tcp";
            default:
                return "other";
        }
    }
}
