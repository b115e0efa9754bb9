package dev.nativeports.format.binary;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A Windows DLL's {@code VERSIONINFO}, as a compiled {@code .res} file. zig would first have to build its resource compiler,
 * which takes over a minute.
 */
@SuppressWarnings("ByteBufferBackingArray")
public final class VersionResource {
    private static final int HEADER = 32;
    private static final int RT_VERSION = 16;
    private static final short US_ENGLISH = 0x409;
    private static final short UNICODE = 1200;
    private static final short MOVEABLE_AND_PURE = 0x30;
    private static final int SIGNATURE = 0xFEEF04BD;
    private static final int VOS_NT_WINDOWS32 = 0x40004;
    private static final int VFT_DLL = 2;

    private VersionResource() {}

    /** {@code numbers} are the four parts of the version, and {@code texts} are by keys such as {@code ProductName}. */
    public static byte[] of(List<Integer> numbers, Map<String, String> texts) {
        int high = numbers.get(0) << 16 | numbers.get(1);
        int low = numbers.get(2) << 16 | numbers.get(3);
        ByteBuffer fixed = buffer(52);
        List.of(SIGNATURE, 0x10000, high, low, high, low, 0, 0, VOS_NT_WINDOWS32, VFT_DLL)
                .forEach(fixed::putInt);
        List<byte[]> strings = new TreeMap<>(texts)
                .entrySet().stream()
                        .map(text -> node(text.getKey(), true, zeroed(text.getValue()), List.of()))
                        .toList();
        byte[] language = buffer(4).putShort(US_ENGLISH).putShort(UNICODE).array();
        byte[] info = node(
                "VS_VERSION_INFO",
                false,
                fixed.array(),
                List.of(
                        block("StringFileInfo", List.of(block("040904B0", strings))),
                        block("VarFileInfo", List.of(node("Translation", false, language, List.of())))));
        // An empty resource comes first, and marks the format.
        ByteBuffer file =
                header(buffer(2 * HEADER + aligned(info.length)), 0, 0, 0).position(HEADER);
        header(file, info.length, RT_VERSION, 1)
                .putInt(0)
                .putShort(MOVEABLE_AND_PURE)
                .putShort(US_ENGLISH);
        return file.put(2 * HEADER, info).array();
    }

    private static ByteBuffer header(ByteBuffer file, int size, int type, int name) {
        return file.putInt(size).putInt(HEADER).putInt(type << 16 | 0xFFFF).putInt(name << 16 | 0xFFFF);
    }

    private static byte[] block(String key, List<byte[]> children) {
        return node(key, true, new byte[0], children);
    }

    /** Its value and each child start at a multiple of 4. The length of text is in characters. */
    private static byte[] node(String key, boolean isText, byte[] value, List<byte[]> children) {
        byte[] name = zeroed(key);
        int start = aligned(6 + name.length);
        int size = start + value.length;
        for (byte[] child : children) {
            size = aligned(size) + child.length;
        }
        ByteBuffer node = buffer(size)
                .putShort((short) size)
                .putShort((short) (isText ? value.length / 2 : value.length))
                .putShort((short) (isText ? 1 : 0))
                .put(name)
                .position(start)
                .put(value);
        children.forEach(child -> node.position(aligned(node.position())).put(child));
        return node.array();
    }

    private static byte[] zeroed(String text) {
        return (text + "\0").getBytes(StandardCharsets.UTF_16LE);
    }

    private static int aligned(int size) {
        return (int) FileRegion.aligned(size, 4);
    }

    private static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
