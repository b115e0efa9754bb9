package dev.nativeports.derive.start;

import dev.nativeports.derive.input.DerivationInput;

/** Derives from a pkg-config module that is installed on the machine. */
public record PkgConfigStartingPoint() implements StartingPoint {
    @Override
    public String kind() {
        return "pkgconfig";
    }

    @Override
    public DerivationInput prepare(String module, DerivationInput asked) {
        return asked.with(asked.explicit().withPkgConfig(module));
    }
}
