package dev.nativeports.bind;

import java.util.Optional;
import org.bytedeco.javacpp.tools.Logger;
import org.jspecify.annotations.Nullable;

/** Passes on what JavaCPP's parser logs, and learns from it which header is being read. */
final class ParserProgress extends Logger {
    private static final String PARSING = "Parsing ";

    private final Logger log;
    private @Nullable String header;

    ParserProgress(Logger log) {
        this.log = log;
    }

    /** The path of the header that was begun last. */
    Optional<String> header() {
        return Optional.ofNullable(header);
    }

    @Override
    public void info(String message) {
        if (message.startsWith(PARSING)) {
            header = message.substring(PARSING.length());
        }
        log.info(message);
    }

    @Override
    public void warn(String message) {
        log.warn(message);
    }

    @Override
    public void error(String message) {
        log.error(message);
    }
}
