package nativeports.runtime.v2;

import java.util.List;

/** The text of an error: what happened, the evidence, and the fix. */
final class Failure {
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder hints = new StringBuilder();

    Failure(String port, String what) {
        text.append(port).append(" is not available: ").append(what);
    }

    Failure evidence(String line) {
        text.append(indented(line));
        return this;
    }

    Failure evidence(List<String> lines) {
        lines.forEach(this::evidence);
        return this;
    }

    Failure hint(String fix) {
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
