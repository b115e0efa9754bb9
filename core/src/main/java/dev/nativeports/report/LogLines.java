package dev.nativeports.report;

import dev.nativeports.port.Port;
import dev.nativeports.select.Outcome;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What the log says about ports. */
public final class LogLines {
    private LogLines() {}

    /** The port as vcpkg prints it in a plan. */
    public static String resolved(Port port) {
        return port.name() + "[" + String.join(",", port.features()) + "]:" + port.triplet() + "@" + port.version()
                + "#" + port.portVersion();
    }

    /** One line: version, origin and place, and why the machine's own copy was not taken. */
    public static String line(Outcome outcome) {
        if (outcome.disabled() != null) {
            return outcome.port().name() + ": disabled";
        }
        String passedOver = outcome.rejected().stream()
                .filter(rejection -> new File(rejection.path()).isAbsolute())
                .findFirst()
                .map(rejection -> " (not " + rejection.path() + ": "
                        + rejection.reason().lines().findFirst().orElse("") + ")")
                .orElse("");
        return choice(outcome) + passedOver;
    }

    /** The choice, and under it every copy that was passed over. */
    public static List<String> explained(Outcome outcome) {
        List<String> lines = new ArrayList<>();
        lines.add(outcome.disabled() == null ? choice(outcome) : outcome.port().name() + ": disabled");
        outcome.rejected()
                .forEach(rejection -> lines.add("  rejected " + rejection.path() + ": " + rejection.reason()));
        return lines;
    }

    private static String choice(Outcome outcome) {
        return outcome.port().name() + " " + Objects.requireNonNullElse(outcome.version(), "(version unknown)")
                + " from " + outcome.origin() + ": " + outcome.place();
    }
}
