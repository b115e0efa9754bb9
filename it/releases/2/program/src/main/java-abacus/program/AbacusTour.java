package program;

import static nativeports.abacus.Abacus.*;
import static program.Tours.say;
import static program.Tours.thrown;

import java.nio.ByteBuffer;
import java.util.Arrays;
import nativeports.Errno;
import nativeports.abacus.Abacus.abacus_frame;
import nativeports.abacus.Abacus.abacus_step;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;

public final class AbacusTour implements Runnable {
    private static final class Adding extends abacus_step {
        @Override
        public int call(int value, Pointer context) {
            return value + (context == null ? 1 : new IntPointer(context).get());
        }
    }

    @Override
    public void run() {
        constants();
        pointers();
        structs();
        callbacks();
        variadics();
        freeing();
        errors();
        owning();
        buffersAndText();
        lambdas();
        views();
    }

    private static void constants() {
        int top = ABACUS_TOP;
        long wide = ABACUS_WIDE;
        say("constants", top, wide, ABACUS_HALF, ABACUS_NAME, abacus_top() == ABACUS_TOP, abacus_square(ABACUS_RODS));
        say("switch", name(abacus_direction(-5)), name(abacus_direction(5)), name(abacus_top()), name(0));
        switch ("abacus") {
            case ABACUS_NAME -> say("text switch", true);
            default -> say("text switch", false);
        }
    }

    private static String name(int value) {
        return switch (value) {
            case ABACUS_DOWN -> "down";
            case ABACUS_UP -> "up";
            case ABACUS_TOP -> "top";
            default -> "other";
        };
    }

    private static void pointers() {
        say("bare null", abacus_checksum(null, 0), abacus_fill(null, 0), abacus_repeat(null, 1, null), abacus_name(null));
        try (BytePointer bytes = new BytePointer(4);
                IntPointer numbers = new IntPointer(1, 2, 3)) {
            say("void pointer", abacus_fill(bytes, 4), abacus_checksum(bytes, 4));
            int[] array = {1, 2, 3};
            abacus_double(array, 2);
            abacus_double(numbers.position(1), 2);
            say("arrays", Arrays.toString(array), numbers.position(0).get(0), numbers.get(2));
        }
    }

    private static void structs() {
        try (abacus_frame frame = new abacus_frame();
                Adding adding = new Adding();
                abacus_point points = new abacus_point(3)) {
            frame._position(100).flags(5).value_whole(20).context(null).step(adding);
            frame.corner().x(3).y(1.5);
            frame.label().putString("rod");
            say("members", abacus_frame_run(frame), frame.flags(), frame.label(1), frame.context(), frame.step().call(8, null));
            abacus_point mirrored = abacus_mirror(frame.corner());
            points.getPointer(2).x(9);
            say("by value", mirrored.x(), mirrored.y(), points.position(2).x());
            say("layout", frame.sizeof(), Loader.offsetof(abacus_frame.class, "corner"));
        }
    }

    private static void callbacks() {
        try (Adding adding = new Adding();
                IntPointer ten = new IntPointer(new int[] {10});
                abacus_step dividing = new abacus_step() {
                    @Override
                    public int call(int value, Pointer context) {
                        return 1 / value;
                    }
                }) {
            say("callbacks", abacus_repeat(adding, 3, null), abacus_repeat(adding, 3, ten));
            Thread.currentThread().setUncaughtExceptionHandler((thread, e) -> say("handler", e.getClass().getSimpleName()));
            say("throwing callback", thrown(() -> abacus_repeat(dividing, 1, null)));
            Thread.currentThread().setUncaughtExceptionHandler(null);
        }
    }

    private static void variadics() {
        try (BytePointer text = new BytePointer(100)) {
            int length = abacus_print(text, 100, "%d %.1f %s %lld %c %s", -1, 0.5, "text", 1L << 40, 'c', new BytePointer("end"));
            say("variadic", text.limit(length).getString(), thrown(() -> abacus_print(text, 100, "%s %s", "one")));
        }
    }

    /** What C allocated is the caller's to free: neither close() nor a scope may free it again. */
    private static void freeing() {
        abacus_handle session = new abacus_handle();
        say("handle", abacus_open("first", session), abacus_name(session).getString());
        abacus_free(session);
        session.close();
        try (PointerScope scope = new PointerScope()) {
            abacus_handle scoped = new abacus_handle();
            abacus_open(new BytePointer("second"), scoped);
            abacus_free(scoped);
            abacus_frame_free(abacus_frame_new());
        }
        say("open sessions", abacus_open_sessions());
    }

    private static void errors() {
        say("errno", abacus_divide_exactly(1, 0), Errno.get(), abacus_divide_exactly(7, 2), Errno.get(), Errno.lastError());
        say("errno after success", abacus_divide_exactly(6, 2), Errno.get());
    }

    private static void owning() {
        try (abacus_handle session = new abacus_handle().owned();
                abacus_frame frame = abacus_frame_new().owned();
                abacus_frame copy = abacus_frame_copy(frame._position(4)).owned()) {
            say("owned", abacus_open("third", session), copy._position());
        }
        try (PointerScope scope = new PointerScope()) {
            abacus_handle freedByHand = new abacus_handle().owned();
            abacus_open("fourth", freedByHand);
            abacus_free(freedByHand);
            abacus_open("fifth", new abacus_handle().owned());
        }
        say("open sessions after owning", abacus_open_sessions());
    }

    private static void buffersAndText() {
        byte[] array = new byte[3];
        ByteBuffer heap = ByteBuffer.allocate(4).position(1);
        ByteBuffer direct = ByteBuffer.allocateDirect(2);
        say("filled", abacus_fill(array, 2), abacus_fill(heap, 3), abacus_fill(direct, 2), Arrays.toString(array));
        say("sums", abacus_checksum(array, 3), abacus_checksum(heap, 3), abacus_checksum(direct, 2), abacus_checksum("ab", 2));
        say("read-only buffer", heap.position(), thrown(() -> abacus_fill(heap.asReadOnlyBuffer(), 1)));
        say("text", abacus_find("beads \u00e0 la rod", 's').getString().length(), abacus_count(new String[] {"a", "b"}));
        say("unsigned", abacus_widen(ABACUS_TOP), abacus_widen(ABACUS_TOP_L | 1), abacus_widen(-1));
        say("variable", abacus_style().getString());
    }

    private static void lambdas() {
        try (abacus_step doubling = abacus_step.of((value, context) -> 2 * value + 1)) {
            say("lambda", abacus_repeat(doubling, 4, null));
        }
    }

    private static void views() {
        abacus_frame frame = new abacus_frame();
        abacus_point corner = frame.corner().x(6);
        BytePointer label = frame.label();
        say("views", frame.corner().x(), label.capacity(), thrown(() -> label.get(8)), thrown(() -> corner.getPointer(1).x()));
        say("cast", frame._position(2).getPointer(IntPointer.class).get(), new abacus_frame(frame).equals(frame));
        frame.close();
        say("closed", thrown(corner::x), thrown(() -> abacus_frame_run(frame)));
    }
}
