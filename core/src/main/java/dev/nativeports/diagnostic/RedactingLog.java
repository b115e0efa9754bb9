package dev.nativeports.diagnostic;

import dev.nativeports.api.Log;
import dev.nativeports.api.Syntax;
import dev.nativeports.secret.Urls;

/** Passes messages on with no secret of any URL in them. */
public final class RedactingLog implements Log {
    private final Log log;

    public RedactingLog(Log log) {
        this.log = log;
    }

    @Override
    public Syntax syntax() {
        return log.syntax();
    }

    @Override
    public void debug(String message) {
        log.debug(Urls.withoutSecrets(message));
    }

    @Override
    public void info(String message) {
        log.info(Urls.withoutSecrets(message));
    }

    @Override
    public void warn(String message) {
        log.warn(Urls.withoutSecrets(message));
    }

    @Override
    public void waiting(String message) {
        log.waiting(Urls.withoutSecrets(message));
    }

    @Override
    public void progress(String message) {
        log.progress(Urls.withoutSecrets(message));
    }
}
