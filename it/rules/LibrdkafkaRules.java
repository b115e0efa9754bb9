import static nativeports.librdkafka.LibrdkafkaApi.*;

import nativeports.librdkafka.Librdkafka;
import nativeports.librdkafka.Librdkafka.*;

/** No client here has a broker. */
public class LibrdkafkaRules {
    public static void main(String[] args) {
        byte[] text = new byte[512];
        try (rd_kafka_conf_t conf = rd_kafka_conf_new()) {
            int code = Librdkafka.rd_kafka_conf_set(conf, "missing", "1", text, text.length);
            Rules.fails("rd_kafka_conf_set", code, "RD_KAFKA_CONF_UNKNOWN", text(text), () -> rd_kafka_conf_set(conf, "missing", "1"));
            rd_kafka_conf_set(conf, "log_level", "0");
            try (rd_kafka_conf_t wrong = rd_kafka_conf_dup(conf)) {
                rd_kafka_conf_set(wrong, "enable.idempotence", "true");
                rd_kafka_conf_set(wrong, "retries", "0");
                Rules.same(null, Librdkafka.rd_kafka_new(Librdkafka.RD_KAFKA_PRODUCER, wrong, text, text.length));
                Rules.fails("rd_kafka_new", 0, null, text(text), () -> rd_kafka_new(RD_KAFKA_PRODUCER, wrong));
            }
            try (rd_kafka_t producer = rd_kafka_new(RD_KAFKA_PRODUCER, conf)) {
                client(producer);
            }
        }
        try (rd_kafka_conf_t conf = rd_kafka_conf_new()) {
            rd_kafka_conf_set(conf, "log_level", "0");
            rd_kafka_conf_set(conf, "group.id", "rules");
            try (rd_kafka_t consumer = rd_kafka_new(RD_KAFKA_CONSUMER, conf)) {
                Rules.same("", rd_kafka_memberid(consumer));
                Rules.same(null, rd_kafka_consumer_poll(consumer, 0));
                Rules.owned(rd_kafka_assignment(consumer));
            }
        }
        try (rd_kafka_headers_t headers = rd_kafka_headers_new(1).owned()) {
            rd_kafka_header_add(headers, "name", "a\0b");
            Rules.same(new byte[] {'a', 0, 'b'}, rd_kafka_header_get_last(headers, "name").valuep());
            Rules.same("name", rd_kafka_header_get_all(headers, 0).namep());
            Rules.same(RD_KAFKA_RESP_ERR__NOENT, rd_kafka_header_get_all(headers, 1).result());
        }
        Rules.done();
    }

    private static void client(rd_kafka_t producer) {
        String name = "t".repeat(600);
        Rules.same(null, Librdkafka.rd_kafka_topic_new(producer, name, null));
        try (rd_kafka_topic_conf_t lost = rd_kafka_topic_conf_new()) {
            fails("rd_kafka_topic_new", rd_kafka_last_error(), "_INVALID_ARG", () -> rd_kafka_topic_new(producer, name, lost));
        }
        try (rd_kafka_topic_t topic = rd_kafka_topic_new(producer, "t", rd_kafka_topic_conf_new());
                rd_kafka_topic_partition_list_t list = rd_kafka_topic_partition_list_new(1);
                rd_kafka_error_t error = Librdkafka.rd_kafka_incremental_assign(producer, list).owned()) {
            byte[] large = new byte[2_000_000];
            Rules.same(-1, Librdkafka.rd_kafka_produce(topic, 0, RD_KAFKA_MSG_F_COPY, large, large.length, null, 0, null));
            fails("rd_kafka_produce", rd_kafka_last_error(), "MSG_SIZE_TOO_LARGE", () -> rd_kafka_produce(topic, 0, RD_KAFKA_MSG_F_COPY, large, null, null));
            fails("rd_kafka_subscribe", Librdkafka.rd_kafka_subscribe(producer, list), "_UNKNOWN_GROUP", () -> rd_kafka_subscribe(producer, list));
            Rules.fails("rd_kafka_incremental_assign", rd_kafka_error_code(error), "RD_KAFKA_RESP_ERR_" + rd_kafka_error_name(error),
                    rd_kafka_error_string(error), () -> rd_kafka_incremental_assign(producer, list));
            Rules.borrowed(rd_kafka_topic_partition_list_add(list, "t", 0));
        }
        Rules.owned(rd_kafka_begin_transaction(producer));
        Rules.owned(rd_kafka_queue_get_main(producer));
    }

    private static void fails(String function, int code, String name, Runnable call) {
        Rules.fails(function, code, "RD_KAFKA_RESP_ERR_" + name, Librdkafka.rd_kafka_err2str(code), call);
    }

    private static String text(byte[] bytes) {
        return new String(bytes).split("\0")[0];
    }
}
