package dev.nativeports.diagnostic;

import dev.nativeports.api.PortException;
import java.io.IOException;

/** Runs file operations whose failure the user should see as "could not …", followed by {@code action}. */
public final class Io {
    private Io() {}

    public interface Query<T> {
        T get() throws IOException;
    }

    public interface Step {
        void run() throws IOException;
    }

    public static <T> T get(String action, Query<T> query) {
        try {
            return query.get();
        } catch (IOException e) {
            throw PortException.io(action, e);
        }
    }

    public static void run(String action, Step step) {
        try {
            step.run();
        } catch (IOException e) {
            throw PortException.io(action, e);
        }
    }
}
