import static nativeports.ibverbs.IbverbsApi.*;

import nativeports.Errno;
import nativeports.ibverbs.Ibverbs;
import nativeports.ibverbs.Ibverbs.*;

public class IbverbsRules {
    public static void main(String[] args) {
        Rules.same(Ibverbs.ibv_wc_status_str(IBV_WC_RETRY_EXC_ERR), ibv_wc_status_str(IBV_WC_RETRY_EXC_ERR));
        withNoProvider();
        int[] count = {0};
        if (Ibverbs.ibv_get_device_list(count) == null) {
            Rules.fails("ibv_get_device_list", Errno.get(), "ENOSYS", "Function not implemented", () -> ibv_get_device_list());
        } else {
            Rules.same(count[0], ibv_get_device_list().num_devices());
        }
        if (count[0] > 0) {
            device(new ibv_device(ibv_get_device_list().result().get(0)));
        } else {
            Rules.notRun("outputs, ownership and ibv_query_gid_table, which need an RDMA device");
        }
        Rules.notRun("a failure of ibv_rereg_mr or ibv_init_ah_from_wc");
        Rules.done();
    }

    /** These functions only call what the context's table has, so Java can stand in for a provider. */
    private static void withNoProvider() {
        ibv_context context = new ibv_context();
        ibv_cq queue = new ibv_cq().context(context);
        context.ops().poll_cq(ibv_context_ops_poll_cq.of((cq, entries, wc) -> entries == 3 ? 2 : -2));
        context.ops().req_notify_cq(ibv_context_ops_req_notify_cq.of((cq, solicited) -> Errno.EINVAL));
        Rules.same(2, ibv_poll_cq(queue, new ibv_wc(3)));
        Rules.fails("ibv_poll_cq", Ibverbs.ibv_poll_cq(queue, 1, new ibv_wc()), null, null, () -> ibv_poll_cq(queue, new ibv_wc()));
        Rules.fails("ibv_req_notify_cq", Ibverbs.ibv_req_notify_cq(queue, 0), "EINVAL", "Invalid argument", () -> ibv_req_notify_cq(queue, 0));

        // This one gives -1 and sets errno.
        ibv_comp_channel closed = new ibv_comp_channel().fd(-1);
        Rules.fails("ibv_get_cq_event", Errno.EBADF, "EBADF", "Bad file descriptor", () -> ibv_get_cq_event(closed));
    }

    private static void device(ibv_device device) {
        try (ibv_context context = ibv_open_device(device)) {
            ibv_device_attr expected = new ibv_device_attr();
            Ibverbs.ibv_query_device(context, expected);
            Rules.same(expected.max_qp(), ibv_query_device(context).max_qp());
            Rules.owned(ibv_alloc_pd(context));
            Rules.owned(ibv_create_cq(context, 1, null, null, 0));
            long code = -Ibverbs.ibv_query_gid_table(context, new ibv_gid_entry(), 1, -1);
            Rules.fails("ibv_query_gid_table", code, "EINVAL", null, () -> ibv_query_gid_table(context, new ibv_gid_entry(), 1, -1));
        }
    }
}
