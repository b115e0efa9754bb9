package program;

import static nativeports.hiredis.Hiredis.*;
import static program.Tours.say;
import static program.Tours.thrown;

import nativeports.hiredis.Hiredis;
import nativeports.hiredis.Hiredis.redisReader;
import nativeports.hiredis.Hiredis.redisReply;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;

/** The protocol's writer and reader, which need no server. */
public final class HiredisTour implements Runnable {
    @Override
    public void run() {
        BytePointer command = new BytePointer();
        int length = redisFormatCommand(command, "SET %s %b %d", "k", new byte[] {'a', 'b', 'c'}, 2, 42);
        say("hiredis variadic", length, command.getString().replace("\r\n", " ").strip());
        redisFreeCommand(command);
        say("hiredis misuse", thrown(() -> redisFormatCommand(command, "SET %s %s", "k")));
        freeReplyObject(null);

        redisReader reader = redisReaderCreate();
        redisReaderSetPrivdata(reader, null);
        redisReply reply = read(reader, "*2\r\n$5\r\nhello\r\n:7\r\n");
        say("hiredis reply", reply.type() == Hiredis.REDIS_REPLY_ARRAY, describe(reply));
        freeReplyObject(reply);
        reply.close();
        try (redisReply closed = read(reader, ":8\r\n")) {
            say("hiredis free, then close", describe(closed));
            freeReplyObject(closed);
        }
        redisReaderFree(reader);
        reader.close();

        try (redisReader ownedReader = redisReaderCreate().owned();
                redisReply owned = read(ownedReader, "$5\r\nowned\r\n").owned()) {
            say("hiredis owned", describe(owned));
        }

        try (PointerScope scope = new PointerScope()) {
            redisReader scopedReader = redisReaderCreate();
            redisReply scoped = read(scopedReader, "$6\r\nscoped\r\n");
            say("hiredis free in a scope", describe(scoped));
            freeReplyObject(scoped);
            redisReaderFree(scopedReader);
        }
    }

    private static redisReply read(redisReader reader, String answer) {
        redisReaderFeed(reader, answer, answer.length());
        Pointer result = new Pointer();
        if (redisReaderGetReply(reader, result) != REDIS_OK) {
            throw new IllegalStateException(reader.errstr().getString());
        }
        return new redisReply(result);
    }

    private static String describe(redisReply reply) {
        return switch (reply.type()) {
            case REDIS_REPLY_STRING -> reply.str().getString();
            case REDIS_REPLY_INTEGER -> Long.toString(reply.integer());
            case REDIS_REPLY_ARRAY -> reply.elements() + " of " + describe(reply.element(0)) + ", " + describe(reply.element(1));
            default -> "unexpected";
        };
    }
}
