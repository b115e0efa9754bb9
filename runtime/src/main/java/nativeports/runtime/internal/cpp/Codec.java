package nativeports.runtime.internal.cpp;

import java.util.function.BiConsumer;
import java.util.function.Function;

/** How values of one type go to C++ and come from it. Each has a counterpart in codecs.h. */
public final class Codec<T> {
    private final BiConsumer<Call, T> writer;
    private final Function<Call, T> reader;

    Codec(BiConsumer<Call, T> writer, Function<Call, T> reader) {
        this.writer = writer;
        this.reader = reader;
    }

    void write(Call call, T value) {
        writer.accept(call, value);
    }

    T read(Call call) {
        return reader.apply(call);
    }
}
