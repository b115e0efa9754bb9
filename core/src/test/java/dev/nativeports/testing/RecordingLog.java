package dev.nativeports.testing;

import dev.nativeports.api.Log;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Keeps what was logged, each line behind its level. */
public final class RecordingLog implements Log {
    /** Lets a test act between two steps of a build. */
    public volatile Consumer<String> onProgress = message -> {};

    private final List<String> lines = Collections.synchronizedList(new ArrayList<>());

    public List<String> lines() {
        return List.copyOf(lines);
    }

    @Override
    public void debug(String message) {
        lines.add("debug: " + message);
    }

    @Override
    public void info(String message) {
        lines.add("info: " + message);
    }

    @Override
    public void warn(String message) {
        lines.add("warn: " + message);
    }

    @Override
    public void progress(String message) {
        lines.add("progress: " + message);
        onProgress.accept(message);
    }
}
