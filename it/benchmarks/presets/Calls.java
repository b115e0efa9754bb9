import java.util.Arrays;
import java.util.function.IntSupplier;
import nativeports.libre2_dev.cpp.RE2;
import nativeports.libre2_dev.cpp.StringPiece;
import org.bytedeco.javacpp.BytePointer;
import preset.re2;

/** Times the same methods of re2 through both bindings, in turns. Each has a loop of its own, so that no call site is shared. */
public class Calls {
    private static final int CALLS = 500_000;
    private static final int ROUNDS = 41;

    public static void main(String[] arguments) {
        RE2 ours = new RE2("(a+)b");
        re2.RE2 theirs = new re2.RE2("(a+)b");
        StringPiece ourText = new StringPiece("abc");
        BytePointer theirBytes = new BytePointer("abc");
        re2.StringPiece theirText = new re2.StringPiece(theirBytes, 3);
        compare(
                "no arguments",
                () -> {
                    int sum = 0;
                    for (int i = 0; i < CALLS; i++) sum += ours.NumberOfCapturingGroups();
                    return sum;
                },
                () -> {
                    int sum = 0;
                    for (int i = 0; i < CALLS; i++) sum += theirs.NumberOfCapturingGroups();
                    return sum;
                });
        compare(
                "an object",
                () -> {
                    int sum = 0;
                    for (int i = 0; i < CALLS; i++) sum += ourText.starts_with(ourText) ? 1 : 0;
                    return sum;
                },
                () -> {
                    int sum = 0;
                    for (int i = 0; i < CALLS; i++) sum += theirText.starts_with(theirText) ? 1 : 0;
                    return sum;
                });
        compare(
                "text in",
                () -> {
                    int sum = 0;
                    for (int i = 0; i < CALLS / 10; i++) sum += ourText.starts_with("ab") ? 1 : 0;
                    return sum;
                },
                () -> {
                    int sum = 0;
                    for (int i = 0; i < CALLS / 10; i++) {
                        try (BytePointer bytes = new BytePointer("ab");
                                re2.StringPiece text = new re2.StringPiece(bytes, 2)) {
                            sum += theirText.starts_with(text) ? 1 : 0;
                        }
                    }
                    return sum;
                });
        compare(
                "text out",
                () -> {
                    int sum = 0;
                    for (int i = 0; i < CALLS / 10; i++) sum += ours.pattern().length();
                    return sum;
                },
                () -> {
                    int sum = 0;
                    for (int i = 0; i < CALLS / 10; i++)
                        sum += theirs.pattern().getString().length();
                    return sum;
                });
        compare(
                "a borrowed result",
                () -> {
                    int sum = 0;
                    for (int i = 0; i < CALLS / 10; i++) sum += ours.options().literal() ? 0 : 1;
                    return sum;
                },
                () -> {
                    int sum = 0;
                    for (int i = 0; i < CALLS / 10; i++) sum += theirs.options().literal() ? 0 : 1;
                    return sum;
                });
        compare(
                "an owned result",
                () -> {
                    int sum = 0;
                    for (int i = 0; i < CALLS / 10; i++) {
                        try (StringPiece rest = ourText.substr(1, 2)) {
                            sum += (int) rest.size();
                        }
                    }
                    return sum;
                },
                () -> {
                    int sum = 0;
                    for (int i = 0; i < CALLS / 10; i++) {
                        try (re2.StringPiece rest = theirText.substr(1, 2)) {
                            sum += (int) rest.size();
                        }
                    }
                    return sum;
                });
        theirBytes.close();
    }

    private static void compare(String name, IntSupplier ours, IntSupplier theirs) {
        long[][] times = new long[2][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            int first = ours.getAsInt();
            long middle = System.nanoTime();
            if (theirs.getAsInt() != first) {
                throw new AssertionError(name + " gives other results");
            }
            times[0][round] = middle - start;
            times[1][round] = System.nanoTime() - middle;
        }
        double[] best = Arrays.stream(times)
                .mapToDouble(each -> Arrays.stream(each).min().orElseThrow())
                .toArray();
        System.out.printf("%-20s %.2f of the preset's time%n", name, best[0] / best[1]);
    }
}
