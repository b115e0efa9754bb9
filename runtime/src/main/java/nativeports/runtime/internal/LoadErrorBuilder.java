package nativeports.runtime.internal;

import java.util.List;

/** Builds the error for a port that cannot be loaded: what happened, the evidence, and the fix. */
final class LoadErrorBuilder {
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder hints = new StringBuilder();

    LoadErrorBuilder(String port, String what) {
        text.append(port).append(" is not available: ").append(what);
    }

    LoadErrorBuilder evidence(String line) {
        text.append(indented(line));
        return this;
    }

    LoadErrorBuilder evidence(List<String> lines) {
        lines.forEach(this::evidence);
        return this;
    }

    LoadErrorBuilder hint(String fix) {
        hints.append(indented("hint: " + fix));
        return this;
    }

    UnsatisfiedLinkError error() {
        return new UnsatisfiedLinkError(text.toString() + hints);
    }

    private static String indented(String line) {
        return "\n  " + line.replace("\n", "\n  ");
    }
}
