package nativeports.runtime.internal.calls;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Looks at this thread's stack with no stack trace, which options of the JVM can shorten or turn off. */
final class JavaFrames {
    private JavaFrames() {}

    /** How many frames lie below the caller's. */
    static int below() {
        try {
            Class<?> walker = Class.forName("java.lang.StackWalker");
            List<Object> frames = new ArrayList<>();
            Consumer<Object> collector = frames::add;
            walker.getMethod("forEach", Consumer.class)
                    .invoke(walker.getMethod("getInstance").invoke(null), collector);
            return frames.size() - 2;
        } catch (ReflectiveOperationException e) {
            return new OnJava8().count() - 3;
        }
    }

    @SuppressWarnings("removal")
    private static final class OnJava8 extends SecurityManager {
        int count() {
            return getClassContext().length;
        }
    }
}
