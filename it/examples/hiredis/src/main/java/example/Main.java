package example;

import static nativeports.hiredis.HiredisApi.*;

import nativeports.NativePorts;
import nativeports.hiredis.Hiredis.*;

/** SET and GET against the Redis server on a loopback port, which is the first argument. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.out.println("hiredis " + HIREDIS_MAJOR + "." + HIREDIS_MINOR + "." + HIREDIS_PATCH + " from "
                + NativePorts.origin("hiredis").orElse("nowhere"));
        int port = args.length > 0 ? Integer.parseInt(args[0]) : 6379;
        try (redisContext redis = redisConnect("127.0.0.1", port);
                redisReply set = redisCommand(redis, "SET %s %s", "greeting", "100% native");
                redisReply get = redisCommand(redis, "GET %s", "greeting")) {
            System.out.println("SET: " + set.str().getString());
            System.out.println("GET: " + get.str().getString());
        }
    }
}
