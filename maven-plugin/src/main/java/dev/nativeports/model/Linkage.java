package dev.nativeports.model;

import java.util.Locale;

public enum Linkage {
    DYNAMIC,
    STATIC;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
