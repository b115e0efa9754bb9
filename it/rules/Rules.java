import java.util.Arrays;
import java.util.Objects;
import nativeports.NativeException;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/** What the programs beside it use to hold a port's {@code Api} class to what C gives through the exact class. */
public final class Rules {
    private static int checks;

    private Rules() {}

    /** The call must throw what C reports for the same arguments. The name and the message are null where C has none. */
    public static void fails(String function, long code, String name, Object message, Runnable call) {
        try {
            call.run();
        } catch (NativeException e) {
            same(function, e.function());
            same((int) code, e.code());
            same(name == null ? Integer.toString((int) code) : name, e.codeName());
            String text = message == null ? null : text(message).strip();
            if (text != null && (text.isEmpty() || !e.getMessage().endsWith(": " + text))) {
                throw new AssertionError("C says \"" + text + "\", and the exception \"" + e.getMessage() + "\"");
            }
            return;
        }
        throw new AssertionError(function + " did not throw");
    }

    /** What C gave, and what the {@code Api} class did. A {@code BytePointer} from C stands for its text. */
    public static void same(Object c, Object api) {
        Object expected = c instanceof BytePointer && api instanceof String ? text(c) : c;
        if (!Objects.deepEquals(expected, api)) {
            throw new AssertionError("C gave and Java got " + Arrays.deepToString(new Object[] {expected, api}));
        }
        checks++;
    }

    /** Closing a result must end it, as it does only if it is owned. */
    public static void owned(Pointer result) {
        same(false, result.isNull());
        result.close();
        same(true, result.isNull());
    }

    /** Closing a result must leave it, since it is the library's. */
    public static void borrowed(Pointer result) {
        result.close();
        same(false, result.isNull());
    }

    /** Says what this machine cannot check, such as what needs a GPU. */
    public static void notRun(String what) {
        System.out.println("not run: " + what);
    }

    /** Ends a program. */
    public static void done() {
        System.out.println(checks + " results agree with C");
    }

    private static String text(Object message) {
        return message instanceof BytePointer pointer ? pointer.getString() : (String) message;
    }
}
