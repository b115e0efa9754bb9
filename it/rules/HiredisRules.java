import static nativeports.hiredis.HiredisApi.*;

import java.net.InetAddress;
import java.net.ServerSocket;
import nativeports.hiredis.Hiredis;
import nativeports.hiredis.Hiredis.*;
import org.bytedeco.javacpp.Pointer;

public class HiredisRules {
    public static void main(String[] args) throws Exception {
        try (redisContext failed = Hiredis.redisConnectUnix("/missing").owned()) {
            Rules.fails("redisConnectUnix", failed.err(), "REDIS_ERR_IO", failed.errstr(), () -> redisConnectUnix("/missing"));
        }
        redisAsyncContext never = Hiredis.redisAsyncConnectUnix("/missing");
        Rules.fails("redisAsyncConnectUnix", never.err(), "REDIS_ERR_IO", never.errstr(), () -> redisAsyncConnectUnix("/missing"));
        redisAsyncFree(never);

        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                redisContext redis = redisConnect("127.0.0.1", server.getLocalPort());
                var peer = server.accept()) {
            peer.getOutputStream().write("+PONG\r\n".getBytes());
            peer.shutdownOutput();
            Rules.owned(redisCommandArgv(redis, new String[] {"PING"}, null));
            Rules.same(null, Hiredis.redisCommand(redis, "PING"));
            Rules.fails("redisCommand", redis.err(), "REDIS_ERR_EOF", redis.errstr(), () -> redisCommand(redis, "PING"));
        }

        try (redisReader reader = redisReaderCreate()) {
            Rules.same(null, redisReaderGetReply(reader));
            redisReaderFeed(reader, "+A\r\n?\r\n");
            Rules.owned(redisReaderGetReply(reader));
            Hiredis.redisReaderGetReply(reader, new Pointer());
            Rules.fails("redisReaderGetReply", reader.err(), "REDIS_ERR_PROTOCOL", reader.errstr(), () -> redisReaderGetReply(reader));
        }
        Rules.notRun("the rule of the feature ssl, and a reader that cannot be made");
        Rules.done();
    }
}
