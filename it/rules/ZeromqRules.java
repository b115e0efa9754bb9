import static nativeports.zeromq.ZeromqApi.*;

import nativeports.Errno;
import nativeports.zeromq.Zeromq;
import nativeports.zeromq.Zeromq.*;

public class ZeromqRules {
    public static void main(String[] args) {
        try (ZmqContext context = zmq_ctx_new();
                ZmqSocket server = zmq_socket(context, ZMQ_REP);
                ZmqSocket client = zmq_socket(context, ZMQ_REQ)) {
            Rules.same(null, Zeromq.zmq_socket(context, 99));
            Rules.fails("zmq_socket", Errno.EINVAL, "EINVAL", Zeromq.zmq_strerror(Errno.EINVAL), () -> zmq_socket(context, 99));
            zmq_bind(server, "inproc://a");
            Rules.same(-1, Zeromq.zmq_bind(client, "inproc://a"));
            Rules.fails("zmq_bind", Errno.EADDRINUSE, "EADDRINUSE", Zeromq.zmq_strerror(Errno.EADDRINUSE), () -> zmq_bind(client, "inproc://a"));
            zmq_connect(client, "inproc://a");
            byte[] buffer = new byte[2];
            Rules.same(-1, Zeromq.zmq_recv(client, buffer, 2, 0));
            Rules.fails("zmq_recv", EFSM, "EFSM", Zeromq.zmq_strerror(EFSM), () -> zmq_recv(client, buffer, 0));
            Rules.same(-1, zmq_recv(server, buffer, ZMQ_DONTWAIT));
            Rules.same(5, zmq_send(client, "café", 0));
            Rules.same(5, zmq_recv(server, buffer, 0));
            Rules.same("ca".getBytes(), buffer);

            int[] linger = {0};
            zmq_setsockopt(client, ZMQ_LINGER, new int[] {7});
            Rules.same(4L, zmq_getsockopt(client, ZMQ_LINGER, linger));
            Rules.same(7, linger[0]);
            Rules.owned(zmq_socket(context, ZMQ_PUB));
        }
        Rules.same("00000", zmq_z85_encode(new byte[6], new byte[4]));
        Rules.same(null, Zeromq.zmq_z85_encode(new byte[6], new byte[3], 3));
        Rules.fails("zmq_z85_encode", 0, null, null, () -> zmq_z85_encode(new byte[6], new byte[3]));
        Rules.same(ZMQ_VERSION_MINOR, zmq_version().minor_());
        Rules.done();
    }
}
