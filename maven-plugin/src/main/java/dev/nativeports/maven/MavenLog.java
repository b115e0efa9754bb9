package dev.nativeports.maven;

import dev.nativeports.api.Log;
import dev.nativeports.api.Syntax;

/** Sends our messages to Maven's log. */
public final class MavenLog implements Log {
    private final org.apache.maven.plugin.logging.Log log;
    private final boolean interactive;

    public MavenLog(org.apache.maven.plugin.logging.Log log, boolean interactive) {
        this.log = log;
        this.interactive = interactive;
    }

    @Override
    public Syntax syntax() {
        return MavenSyntax.INSTANCE;
    }

    @Override
    public boolean showsProgress() {
        return interactive;
    }

    @Override
    public void debug(String message) {
        log.debug(message);
    }

    @Override
    public void info(String message) {
        log.info(message);
    }

    @Override
    public void warn(String message) {
        log.warn(message);
    }

    @Override
    public void progress(String message) {
        if (interactive) {
            log.info(message);
        } else {
            log.debug(message);
        }
    }
}
