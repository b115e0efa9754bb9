package dev.nativeports.platform;

import java.util.Locale;

public enum Linkage {
    DYNAMIC,
    STATIC;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
