package nativeports.runtime;

import java.util.List;

/** The text of an error: what happened, the evidence, and the fix. */
final class Failure {
    private final StringBuilder text = new StringBuilder();

    Failure(String port, String what) {
        text.append(port).append(" is not available: ").append(what);
    }

    Failure evidence(String line) {
        text.append("\n  ").append(line.replace("\n", "\n  "));
        return this;
    }

    Failure evidence(List<String> lines) {
        lines.forEach(this::evidence);
        return this;
    }

    Failure hint(String fix) {
        return evidence("hint: " + fix);
    }

    UnsatisfiedLinkError error() {
        return new UnsatisfiedLinkError(text.toString());
    }
}
