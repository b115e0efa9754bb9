package dev.nativeports.diagnostic;

/** Where the steps tell the user what they do. Safe to call from several threads. */
public interface Log {
    void debug(String message);

    void info(String message);

    void warn(String message);

    /** News from a long step. Batch mode drops it. */
    void progress(String message);
}
