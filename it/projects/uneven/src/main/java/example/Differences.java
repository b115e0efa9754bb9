package example;

import static nativeports.uneven.Uneven.*;

import java.util.function.Supplier;
import nativeports.Errno;
import nativeports.NativeException;
import nativeports.uneven.UnevenApi;

/** Prints what one class gives on the running platform. */
public final class Differences {
    private Differences() {}

    public static void main(String[] args) {
        switch (7) {
            case UNEVEN_SAME ->
                System.out.println("constants " + UNEVEN_SYSTEM + " " + UNEVEN_NAME + " " + UNEVEN_LONGEST + " "
                        + UNEVEN_ALL + " " + UNEVEN_SCALE);
            default -> throw new AssertionError();
        }
        System.out.println("integers " + uneven_complement(0) + " " + uneven_widest_mode());
        uneven_stat stat = new uneven_stat().size(-70_000).mode(65535);
        uneven_visitor twice = new uneven_visitor() {
            @Override
            public long call(long value) {
                return 2 * value;
            }
        };
        System.out.println("struct " + stat.sizeof() + " " + stat.mode() + " " + uneven_visit(twice, stat));
        System.out.println("typedef " + new uneven_lock().sizeof() + " "
                + new uneven_lock().depth(4).depth());
        System.out.println("calls " + uneven_sum(3, 4, 5, 6) + " " + uneven_one_and_two() + " " + uneven_calls());
        uneven_fail("AB");
        System.gc();
        System.out.println("errors " + Errno.get() + " " + Errno.lastError());
        System.out.println(UnevenApi.uneven_classify(1) + " " + UnevenApi.UNEVEN_PIPE.value() + " "
                + UnevenApi.uneven_widest_mode());
        try {
            UnevenApi.uneven_classify(-1);
        } catch (NativeException e) {
            System.out.println(e.getMessage() + " " + (e.code() == Errno.ETIMEDOUT));
        }
        attempt(() -> uneven_only_unix());
        attempt(() -> uneven_only_windows());
        attempt(() -> uneven_no_handle());
        attempt(() -> uneven_no_handle_windows_x86_64());
    }

    private static void attempt(Supplier<Object> call) {
        try {
            System.out.println(call.get());
        } catch (UnsupportedOperationException e) {
            System.out.println(e.getMessage());
        }
    }
}
