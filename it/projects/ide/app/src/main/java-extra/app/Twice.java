package app;

import nativeports.extra.Extra;

public final class Twice {
    @Override
    public String toString() {
        return Integer.toString(Extra.extra_twice(21));
    }
}
