package nativeports.runtime.internal;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** Judges a file of a jar that has another size than the build wrote. Signing and stripping do that to native files. */
final class NativeFileCheck {
    private static final int ELF = 0x7f454c46;
    private static final int PE = 0x4d5a;
    private static final int MACH_O = 0xcffaedfe;
    private static final int UNIVERSAL = 0xcafebabe;
    private static final int HEADER = 64;

    private NativeFileCheck() {}

    /** Whether it is a native file that is safe to give to the system's loader. */
    static boolean isLoadable(Path path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            if (file.length() < HEADER) {
                return false;
            }
            ByteBuffer header = read(file, 0, HEADER);
            int magic = header.getInt(0);
            return magic == ELF
                    ? hasEverySegment(file, header)
                    : magic >>> 16 == PE || magic == MACH_O || magic == UNIVERSAL;
        }
    }

    /** Other loaders refuse a file that is cut short. Linux maps it, and the process dies. */
    private static boolean hasEverySegment(RandomAccessFile file, ByteBuffer header) throws IOException {
        boolean wide = header.get(4) == 2;
        ByteOrder order = header.get(5) == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        header.order(order);
        int size = wide ? 56 : 32;
        long table = wide ? header.getLong(32) : header.getInt(28);
        int length = size * Short.toUnsignedInt(header.getShort(wide ? 56 : 44));
        if (table < 0 || table > file.length() - length) {
            return false;
        }
        ByteBuffer segments = read(file, table, length).order(order);
        for (int at = 0; at < length; at += size) {
            long offset = wide ? segments.getLong(at + 8) : segments.getInt(at + 4);
            long bytes = wide ? segments.getLong(at + 32) : segments.getInt(at + 16);
            if (bytes > 0 && offset + bytes > file.length()) {
                return false;
            }
        }
        return true;
    }

    private static ByteBuffer read(RandomAccessFile file, long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        file.seek(offset);
        file.readFully(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
