import java.util.Objects;
import org.bytedeco.javacpp.BytePointer;

/** What a job of the conda or C++ sweep checks its results with. A job that checks nothing has not passed. */
final class Check {
    private Check() {}

    static void equal(Object expected, Object actual) {
        Object value = actual instanceof BytePointer text ? text.getString() : actual;
        require(Objects.equals(expected, value), expected, value);
    }

    static void near(double expected, double actual, double tolerance) {
        require(Math.abs(expected - actual) <= tolerance, expected + " within " + tolerance, actual);
    }

    static void contains(String part, String actual) {
        require(actual != null && actual.contains(part), "text with " + part, actual);
    }

    static void that(boolean holds, String claim) {
        require(holds, claim, "the opposite");
    }

    private static void require(boolean holds, Object expected, Object actual) {
        if (!holds) {
            throw new AssertionError("expected " + expected + ", but found " + actual);
        }
        System.out.println("checked: " + expected);
    }
}
