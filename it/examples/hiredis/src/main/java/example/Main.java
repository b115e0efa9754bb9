package example;

import static nativeports.hiredis.Hiredis.*;

import nativeports.NativePorts;

/** SET and GET against the Redis server on a loopback port, which is the first argument. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.out.println("hiredis " + HIREDIS_MAJOR + "." + HIREDIS_MINOR + "." + HIREDIS_PATCH + " from "
                + NativePorts.origin("hiredis").orElse("nowhere"));
        int port = args.length > 0 ? Integer.parseInt(args[0]) : 6379;
        try (redisContext redis = redisConnect("127.0.0.1", port).owned()) {
            if (redis.err() != 0) {
                throw new IllegalStateException(
                        "no Redis server: " + redis.errstr().getString());
            }
            System.out.println("SET: " + text(redis, redisCommand(redis, "SET %s %s", "greeting", "100% native")));
            System.out.println("GET: " + text(redis, redisCommand(redis, "GET %s", "greeting")));
        }
    }

    private static String text(redisContext redis, redisReply answer) {
        if (answer == null) {
            throw new IllegalStateException(redis.errstr().getString());
        }
        try (redisReply reply = answer.owned()) {
            return reply.str().getString();
        }
    }
}
