package nativeports.runtime.internal.cpp;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/** Serves a {@code std::istream} from a Java stream. C++ reads ahead, and at its end gives back what it has not used. */
final class Input implements Callbacks.Target {
    private static final int CHUNK = 8192;

    /** What was given back to streams that cannot go back, for the next call to C++ that gets them. */
    private static final Map<InputStream, byte[]> UNREAD = Collections.synchronizedMap(new WeakHashMap<>());

    private final InputStream stream;

    /** How many bytes were read since the stream's mark, or -1 if the last were not read so. */
    private int marked = -1;

    Input(InputStream stream) {
        this.stream = stream;
    }

    /** No bytes ask for more. */
    @Override
    public void run(int slot, Call call) throws IOException {
        byte[] unread = Texts.BYTES.read(call);
        if (unread.length == 0) {
            byte[] earlier = UNREAD.remove(stream);
            marked = -1;
            Texts.BYTES.write(call, earlier == null ? more() : earlier);
        } else if (unread.length <= marked) {
            stream.reset();
            int left = marked - unread.length;
            for (int count = 0; left > 0 && count >= 0; left -= count) {
                count = stream.read(new byte[left]);
            }
        } else {
            UNREAD.put(stream, unread);
        }
    }

    private byte[] more() throws IOException {
        byte[] bytes = new byte[CHUNK];
        stream.mark(CHUNK);
        int count = Math.max(0, stream.read(bytes));
        marked = stream.markSupported() ? count : -1;
        return Arrays.copyOf(bytes, count);
    }
}
