package dev.nativeports.report;

import dev.nativeports.port.Port;
import dev.nativeports.select.CopyLocation;
import dev.nativeports.select.Decision;
import java.util.List;
import java.util.stream.Stream;

/** What the log says about ports. */
public final class LogLines {
    private LogLines() {}

    /** The port as vcpkg prints it in a plan. */
    public static String resolved(Port port) {
        return port.name() + "[" + String.join(",", port.features()) + "]:" + port.triplet() + "@"
                + port.version().text() + "#" + port.version().portVersion();
    }

    /** One line: version, origin and place, and why the machine's own copy was not taken. */
    public static String line(Decision decision) {
        return choice(decision)
                + decision.passedOver().stream()
                        .filter(copy -> decision.disabled().isEmpty() && copy.place() instanceof CopyLocation.OnMachine)
                        .findFirst()
                        .map(copy -> " (not " + copy.firstLine() + ")")
                        .orElse("");
    }

    /** The choice, and under it every copy that was passed over. */
    public static List<String> explained(Decision decision) {
        return Stream.concat(
                        Stream.of(choice(decision)),
                        decision.passedOver().stream().map(copy -> "  rejected " + copy.text()))
                .toList();
    }

    private static String choice(Decision decision) {
        String name = decision.port().name();
        return decision.disabled().isPresent()
                ? name + ": disabled"
                : name + " " + decision.version().orElse("(version unknown)") + " from "
                        + decision.source().orElseThrow() + ": "
                        + decision.place().orElseThrow().label();
    }
}
