import static nativeports.librdkafka.Librdkafka.*;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.BytePointer;

/** Sends a compressed message to the library's own mock broker on loopback, which acknowledges it. */
class Job {
    public static void main(String[] args) throws Exception {
        byte[] error = new byte[512];
        List<Integer> reports = new ArrayList<>();
        var settings = rd_kafka_conf_new();
        rd_kafka_conf_set(settings, "test.mock.num.brokers", "1", error, error.length);
        Check.equal(RD_KAFKA_CONF_OK, rd_kafka_conf_set(settings, "compression.codec", "zstd", error, error.length));
        rd_kafka_conf_set_dr_msg_cb(
                settings,
                rd_kafka_conf_set_dr_msg_cb_dr_msg_cb.of((client, message, opaque) -> reports.add(message.err())));
        var producer = rd_kafka_new(RD_KAFKA_PRODUCER, settings, error, error.length);
        rd_kafka_produce(
                rd_kafka_topic_new(producer, "news", null),
                -1,
                RD_KAFKA_MSG_F_COPY,
                new BytePointer("hello"),
                5,
                null,
                0,
                null);
        rd_kafka_flush(producer, 20_000);
        Check.equal(List.of(0), reports);
    }
}
