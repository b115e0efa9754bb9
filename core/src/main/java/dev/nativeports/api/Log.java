package dev.nativeports.api;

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

    /** News from a long step. */
    void progress(String message);

    /** Breaks a long silence. It is no part of a goal's result. */
    default void waiting(String message) {
        info(message);
    }

    /** Whether the user sees {@link #progress}. If not, a long silence is broken with the latest. */
    default boolean showsProgress() {
        return false;
    }

    /** How the front end spells hints. */
    default Syntax syntax() {
        return Syntax.PLAIN;
    }

    /** Text in the front end's syntax, joined as by {@link Message#of}. */
    default String spell(Object... pieces) {
        return Message.of(pieces).text(syntax());
    }
}
