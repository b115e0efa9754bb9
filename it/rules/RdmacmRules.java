import static nativeports.rdmacm.RdmacmApi.*;

import nativeports.Errno;
import nativeports.rdmacm.Rdmacm;
import nativeports.rdmacm.Rdmacm.*;
import org.bytedeco.javacpp.Pointer;

public class RdmacmRules {
    public static void main(String[] args) {
        Rules.same(Rdmacm.rdma_event_str(Rdmacm.RDMA_CM_EVENT_REJECTED), rdma_event_str(RDMA_CM_EVENT_REJECTED));
        Rules.same(-1, Rdmacm.rdma_ack_cm_event(null));
        Rules.fails("rdma_ack_cm_event", Errno.get(), "EINVAL", "Invalid argument", () -> rdma_ack_cm_event(null));
        int code = Rdmacm.rdma_getaddrinfo((String) null, null, null, new rdma_addrinfo((Pointer) null));
        Rules.fails("rdma_getaddrinfo", code, null, null, () -> rdma_getaddrinfo((String) null, null, null));
        rdma_event_channel channel = Rdmacm.rdma_create_event_channel();
        if (channel == null) {
            int error = Errno.get();
            Rules.fails("rdma_create_event_channel", error, error == Errno.ENODEV ? "ENODEV" : "ENOENT", null, () -> rdma_create_event_channel());
            Rules.notRun("outputs and ownership, which need an RDMA device");
        } else {
            rdma_addrinfo local = rdma_getaddrinfo("127.0.0.1", "0", new rdma_addrinfo().ai_flags(RAI_PASSIVE).ai_port_space(RDMA_PS_TCP.value()));
            Rules.owned(rdma_create_ep(local, null, null));
            Rules.owned(local);
            Rules.owned(rdma_create_id(channel, null, RDMA_PS_TCP));
            Rules.owned(rdma_create_event_channel());
            rdma_destroy_event_channel(channel);
        }
        Rules.notRun("a failure of rdma_get_send_comp, which needs a connection");
        Rules.done();
    }
}
