import static nativeports.liburing.LiburingApi.*;

import nativeports.Errno;
import nativeports.liburing.Liburing;
import nativeports.liburing.Liburing.*;
import org.bytedeco.javacpp.LongPointer;

public class LiburingRules {
    public static void main(String[] args) {
        try (io_uring ring = new io_uring();
                LongPointer timeout = new LongPointer(new long[] {0, 1_000_000})) {
            if (Liburing.io_uring_queue_init(4, ring, 0) < 0) {
                Rules.notRun("everything, since this machine does not allow io_uring");
                return;
            }
            int code = Liburing.io_uring_unregister_buffers(ring);
            Rules.fails("io_uring_unregister_buffers", -code, "ENXIO", null, () -> io_uring_unregister_buffers(ring));
            Rules.same(null, io_uring_peek_cqe(ring));
            Rules.same(null, io_uring_wait_cqe_timeout(ring, timeout));

            io_uring_sqe request = io_uring_get_sqe(ring);
            io_uring_prep_write(request, -1, timeout, 0);
            Rules.same(16, request.len());
            Rules.same(1, io_uring_submit(ring));
            io_uring_cqe done = io_uring_wait_cqe(ring);
            Rules.same(-Errno.EBADF, done.res());
            Rules.same(done.address(), io_uring_peek_cqe(ring).address());
            Rules.borrowed(done);
            io_uring_cqe_seen(ring, done);
            Rules.owned(io_uring_get_probe_ring(ring));

            int descriptor = ring.ring_fd();
            ring.ring_fd(-1).enter_ring_fd(-1);
            code = Liburing.io_uring_wait_cqe_timeout(ring, done, timeout);
            Rules.fails("io_uring_wait_cqe_timeout", -code, "EBADF", null, () -> io_uring_wait_cqe_timeout(ring, timeout));
            Rules.same(null, Liburing.io_uring_get_probe_ring(ring));
            Rules.fails("io_uring_get_probe_ring", 0, null, null, () -> io_uring_get_probe_ring(ring));
            ring.ring_fd(descriptor).enter_ring_fd(descriptor);
            io_uring_queue_exit(ring);
        }
        Rules.notRun("a failure of io_uring_peek_cqe");
        Rules.done();
    }
}
