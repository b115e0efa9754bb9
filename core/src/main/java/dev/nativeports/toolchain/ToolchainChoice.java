package dev.nativeports.toolchain;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.util.Locale;
import java.util.stream.Stream;

/** Which compilers to use, as the parameter {@code toolchain} says. */
public enum ToolchainChoice {
    /** The machine's, or zig where it has none that works. */
    AUTO,
    SYSTEM,
    ZIG;

    public static ToolchainChoice parse(String name) {
        return Stream.of(values())
                .filter(choice -> choice.name().toLowerCase(Locale.ROOT).equals(name))
                .findFirst()
                .orElseThrow(() -> new PortException(ErrorKind.INVALID_REQUEST, "'" + name + "' is not a toolchain")
                        .hint("write auto, system or zig"));
    }
}
