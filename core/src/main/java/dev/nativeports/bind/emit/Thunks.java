package dev.nativeports.bind.emit;

import dev.nativeports.format.template.Template;
import java.util.Map;

/** The assembly that gives each of many callbacks an address of its own. */
public final class Thunks {
    public static final int SLOTS = 8192;

    private Thunks() {}

    /** {@code prefix} starts the names of its symbols. */
    public static String text(String prefix) {
        return Template.resource(Thunks.class, "thunks.h")
                .render(Map.of("prefix", prefix, "slots", String.valueOf(SLOTS)));
    }
}
