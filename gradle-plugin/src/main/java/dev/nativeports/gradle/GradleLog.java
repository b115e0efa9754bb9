package dev.nativeports.gradle;

import dev.nativeports.api.Log;
import dev.nativeports.api.Syntax;
import org.gradle.api.logging.LogLevel;
import org.gradle.api.logging.Logger;

/** Sends our messages to a task's log. {@code results} is the level of what a goal reports. */
record GradleLog(Logger logger, LogLevel results) implements Log {
    @Override
    public Syntax syntax() {
        return GradleSyntax.INSTANCE;
    }

    @Override
    public void debug(String message) {
        logger.info(message);
    }

    @Override
    public void info(String message) {
        logger.log(results, message);
    }

    @Override
    public void waiting(String message) {
        logger.lifecycle(message);
    }

    @Override
    public void warn(String message) {
        logger.warn("warning: " + message);
    }

    @Override
    public void progress(String message) {
        logger.info(message);
    }
}
