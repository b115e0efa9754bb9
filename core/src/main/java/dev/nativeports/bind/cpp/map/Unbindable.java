package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.model.CppType;
import java.util.Objects;

/** Why a declaration has no binding. */
public final class Unbindable extends Exception {
    private static final long serialVersionUID = 1L;

    public Unbindable(String reason) {
        super(reason, null, false, false);
    }

    static Unbindable type(CppType type) {
        return new Unbindable("Java has no type for " + type.shown());
    }

    public String reason() {
        return Objects.requireNonNull(getMessage());
    }
}
