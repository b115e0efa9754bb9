package app;

import static nativeports.hiredis.Hiredis.*;

public class Main {
    public static void main(String[] args) {
        redisReaderFree(redisReaderCreate());
    }
}
