package nativeports.runtime.internal;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * The lines of a {@link Layout} that generated code asks for by their place. Their text is read at the start, but none is
 * parsed before it is asked for.
 *
 * <p>The file {@link #FILE} lies beside the layout. It has big-endian 32-bit integers: how many lines come between the
 * header and the constants, where each of them starts, and where the last ends.
 */
public final class IndexedLayout {
    public static final String FILE = "layout.index";

    private final ByteBuffer starts;
    private final byte[] text;

    private IndexedLayout(ByteBuffer starts, byte[] text) {
        this.starts = starts;
        this.text = text;
    }

    /** The content of {@link #FILE} for a layout with so many lines before its constants. */
    public static byte[] index(byte[] layout, int lines) {
        ByteBuffer index = ByteBuffer.allocate((lines + 2) * Integer.BYTES).putInt(lines);
        for (int at = 0; index.hasRemaining(); at++) {
            if (layout[at] == '\n') {
                index.putInt(at + 1);
            }
        }
        return index.array();
    }

    /** It is empty for a port with no bindings from headers, and for one that names no loader, which has no index. */
    static IndexedLayout of(Descriptor descriptor) {
        if (!descriptor.jar().has(descriptor.resource(Layout.FILE))
                || !descriptor.loader().isPresent()) {
            return new IndexedLayout(ByteBuffer.allocate(Integer.BYTES), new byte[0]);
        }
        try (DataInputStream index = new DataInputStream(descriptor.jar().open(descriptor.resource(FILE)));
                DataInputStream layout = new DataInputStream(descriptor.jar().open(descriptor.resource(Layout.FILE)))) {
            ByteBuffer starts = ByteBuffer.allocate((index.readInt() + 1) * Integer.BYTES);
            index.readFully(starts.array());
            byte[] text = new byte[starts.getInt(starts.capacity() - Integer.BYTES)];
            layout.readFully(text);
            return new IndexedLayout(starts, text);
        } catch (IOException e) {
            throw Layout.unreadable(descriptor, Layout.FILE, e);
        }
    }

    int size() {
        return starts.capacity() / Integer.BYTES - 1;
    }

    LayoutLine line(int index) {
        int start = start(index);
        return new LayoutLine(new String(text, start, start(index + 1) - start - 1, StandardCharsets.UTF_8));
    }

    /** The lines of one kind. */
    List<LayoutLine> all(String kind) {
        List<LayoutLine> found = new ArrayList<>();
        for (int index = 0; index < size(); index++) {
            if (text[start(index)] == kind.charAt(0)) {
                LayoutLine line = line(index);
                if (line.name.startsWith(kind)) {
                    found.add(line);
                }
            }
        }
        return found;
    }

    /** Whether these libraries have every symbol that a complete copy exports. */
    boolean isCoveredBy(long[] handles) {
        return Linker.hasSymbols(handles, text);
    }

    private int start(int index) {
        return starts.getInt(index * Integer.BYTES);
    }
}
