package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.HandleCatalog;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.format.c.CType;
import java.util.Optional;
import nativeports.runtime.internal.calls.Handles;

/** Writes the statement by which a method refuses a handle of another kind than its typedef of {@code void *}. */
final class HandleChecks {
    private HandleChecks() {}

    /** For a variable that is a handle, or receives one. {@code place} names it for the error. */
    static Optional<String> of(WriterContext context, CType type, String variable, String place) {
        HandleCatalog handles = context.analysis().catalog().handles();
        return handles.of(type)
                .or(() -> type.declaredPointee().flatMap(handles::of))
                .filter(handle -> !handles.kind(handle).equals(HandleCatalog.ANY))
                .map(handle -> ShippedRuntime.nameOf(Handles.class) + ".require(" + variable + ", "
                        + JavaText.literal(handles.kind(handle)) + ", "
                        + JavaText.literal(
                                place + " must be a " + handle.typedef().name()) + ");");
    }
}
