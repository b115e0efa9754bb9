package app;

import static nativeports.hiredis.Hiredis.redisReaderCreate;

public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.out.println("error " + redisReaderCreate().err());
    }
}
