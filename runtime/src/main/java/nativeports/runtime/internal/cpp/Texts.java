package nativeports.runtime.internal.cpp;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The codecs of text and of streams. */
@SuppressWarnings("NullAway")
public final class Texts {
    /** A zero follows the bytes, so that C++ can point at them. */
    public static final Codec<byte[]> BYTES = new Codec<>(
            (call, bytes) -> {
                call.out().word(Objects.requireNonNull(bytes, Containers.NO_NULL).length);
                call.out().block(bytes.length + 1L).put(bytes);
            },
            call -> Numbers.BYTES.read(call));

    public static final Codec<String> UTF_8 = in(StandardCharsets.UTF_8);

    public static final Codec<OutputStream> OUTPUT = new Codec<>(
            (call, stream) -> call.out().word(stream == null ? 0 : call.lends((slot, back) -> write(stream, back))),
            null);

    public static final Codec<InputStream> INPUT =
            new Codec<>((call, stream) -> call.out().word(stream == null ? 0 : call.lends(new Input(stream))), null);

    private Texts() {}

    /** For the running platform's {@code wchar_t}. */
    public static Codec<String> wide() {
        return wide(File.separatorChar == '\\' ? 2 : 4);
    }

    /** For characters of 2 or 4 bytes. */
    public static Codec<String> wide(int size) {
        String order = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN ? "LE" : "BE";
        return in(Charset.forName("UTF-" + size * Byte.SIZE + order));
    }

    private static Codec<String> in(Charset charset) {
        return new Codec<>(
                (call, text) -> BYTES.write(call, text == null ? null : text.getBytes(charset)),
                call -> new String(BYTES.read(call), charset));
    }

    /** No bytes ask for a flush. */
    private static void write(OutputStream stream, Call call) throws IOException {
        byte[] bytes = BYTES.read(call);
        if (bytes.length == 0) {
            stream.flush();
        } else {
            stream.write(bytes);
        }
    }
}
