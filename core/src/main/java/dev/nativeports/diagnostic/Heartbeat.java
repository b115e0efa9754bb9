package dev.nativeports.diagnostic;

import dev.nativeports.api.Log;
import dev.nativeports.api.Syntax;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A log that says what is being waited for whenever it has been silent for long. Each such line doubles its patience. */
public final class Heartbeat implements Log, AutoCloseable, Runnable {

    private static final int MOST_DOUBLINGS = 4;

    private final Log log;
    private final boolean showsProgress;
    private final long patience;
    private final long began = System.nanoTime();
    private long shown = began;
    private int doublings;
    private String step = "";
    private boolean closed;

    private Heartbeat(Log log, boolean showsProgress, Duration patience) {
        this.log = log;
        this.showsProgress = showsProgress;
        this.patience = patience.toNanos();
    }

    /** {@code showsProgress} says whether the user sees what {@code log} is given as progress. */
    public static Heartbeat start(Log log, boolean showsProgress, Duration patience) {
        Heartbeat heartbeat = new Heartbeat(log, showsProgress, patience);
        Thread thread = new Thread(heartbeat, "nativeports-heartbeat");
        thread.setDaemon(true);
        thread.start();
        return heartbeat;
    }

    @Override
    public Syntax syntax() {
        return log.syntax();
    }

    @Override
    public void debug(String message) {
        log.debug(message);
    }

    @Override
    public synchronized void info(String message) {
        log.info(message);
        brokeSilence();
    }

    @Override
    public synchronized void warn(String message) {
        log.warn(message);
        brokeSilence();
    }

    @Override
    public synchronized void progress(String message) {
        log.progress(message);
        step = ": " + message;
        if (showsProgress) {
            brokeSilence();
        }
    }

    @Override
    public synchronized void run() {
        try {
            while (!closed) {
                long now = System.nanoTime();
                long left = shown + (patience << doublings) - now;
                if (left > 0) {
                    TimeUnit.NANOSECONDS.timedWait(this, left);
                } else {
                    log.waiting("still working after " + TimeUnit.NANOSECONDS.toSeconds(now - began) + " s" + step);
                    shown = now;
                    doublings = Math.min(MOST_DOUBLINGS, doublings + 1);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
    }

    private void brokeSilence() {
        shown = System.nanoTime();
        doublings = 0;
        notifyAll();
    }
}
