import static nativeports.hiredis.Hiredis.*;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prints the process's resident memory as a million replies come and go. The arguments are a socket, and "owned" or not. */
public final class Replies {
    private Replies() {}

    public static void main(String[] args) throws IOException {
        boolean owned = args[1].equals("owned");
        try (redisContext redis = redisConnectUnix(args[0]).owned()) {
            for (int count = 1; count <= 1_000_000; count++) {
                redisReply answer = redisCommand(redis, "ECHO %s", "hello");
                try (redisReply reply = owned ? answer.owned() : answer) {
                    if (!reply.str().getString().equals("hello")) {
                        throw new IllegalStateException(reply.str().getString());
                    }
                }
                if (count % 250_000 == 0) {
                    long pages = Long.parseLong(
                            Files.readString(Path.of("/proc/self/statm")).split(" ", -1)[1]);
                    System.out.println(args[1] + ", after " + count + ": " + pages / 256 + " MB");
                }
            }
        }
    }
}
