package dev.nativeports.diagnostic;

/** Where the steps tell the user what they do. Safe to call from several threads. */
public interface Log {
    /** For reading something ahead of the step that reports on it. */
    Log SILENT = new Log() {
        @Override
        public void debug(String message) {}

        @Override
        public void info(String message) {}

        @Override
        public void warn(String message) {}

        @Override
        public void progress(String message) {}
    };

    void debug(String message);

    void info(String message);

    void warn(String message);

    /** News from a long step. Batch mode shows it only through a {@link Heartbeat}. */
    void progress(String message);
}
