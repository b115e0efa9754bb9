package dev.nativeports.derive;

/** A module that is installed on the machine. */
public record PkgConfigStart() implements StartingPoint {
    @Override
    public String kind() {
        return "pkgconfig";
    }

    @Override
    public Clues clues(String module, Clues asked) {
        return asked.with(asked.given().withPkgConfig(module));
    }
}
