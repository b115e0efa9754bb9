package dev.nativeports.testing;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Mach-O libraries, written field by field or linked by lld. */
public final class MachOFiles {
    public static final int X64 = 0x01000007;
    public static final int ARM64 = 0x0100000c;

    private MachOFiles() {}

    /** A library that exports one symbol and has the run path {@code @loader_path/../lib}. */
    public static byte[] dylib(int cpu, String installName, String symbol, String... needed) {
        ByteBuffer file = ByteBuffer.allocate(2048).order(ByteOrder.LITTLE_ENDIAN);
        file.position(32);
        named(file, 0xd, 24, installName);
        Stream.of(needed).forEach(name -> named(file, 0xc, 24, name));
        named(file, 0x8000001c, 12, "@loader_path/../lib");
        file.putInt(0x1b).putInt(24).putLong(0x0706050403020100L).putLong(0x0f0e0d0c0b0a0908L);
        file.putInt(2).putInt(24).putInt(1536).putInt(1).putInt(1552).putInt(128);
        int commandBytes = file.position() - 32;
        file.position(0)
                .putInt(0xfeedfacf)
                .putInt(cpu)
                .putInt(0)
                .putInt(6)
                .putInt(needed.length + 4)
                .putInt(commandBytes);
        file.position(1536).putInt(1).put((byte) 0x0f).put((byte) 1);
        file.position(1553).put(("_" + symbol).getBytes(StandardCharsets.UTF_8));
        return file.array();
    }

    /** A library that clang and lld make in a folder. */
    public static Path link(Path folder, String cpu, String installName, String source, Object... options)
            throws IOException {
        Path file = folder.resolve(cpu + "-" + Path.of(installName).getFileName());
        List<Object> command = new ArrayList<>(List.of(
                "clang",
                "--target=" + cpu + "-apple-macos11",
                "-fuse-ld=lld",
                "-mlinker-version=600",
                "-nostdlib",
                "-shared",
                "-Wl,-install_name," + installName,
                "-o",
                file,
                Files.writeString(folder.resolve("source.c"), source)));
        command.addAll(List.of(options));
        NativeFiles.run(command.toArray());
        return file;
    }

    public static byte[] universal(byte[]... slices) {
        ByteBuffer file = ByteBuffer.allocate(4096 * (slices.length + 1))
                .putInt(0xcafebabe)
                .putInt(slices.length);
        for (int i = 0; i < slices.length; i++) {
            int cpu = ByteBuffer.wrap(slices[i]).order(ByteOrder.LITTLE_ENDIAN).getInt(4);
            file.putInt(cpu)
                    .putInt(0)
                    .putInt(4096 * (i + 1))
                    .putInt(slices[i].length)
                    .putInt(12);
            file.put(4096 * (i + 1), slices[i]);
        }
        return file.array();
    }

    private static void named(ByteBuffer file, int command, int nameAt, String name) {
        byte[] text = name.getBytes(StandardCharsets.UTF_8);
        int start = file.position();
        int size = (nameAt + text.length + 8) & ~7;
        file.putInt(command)
                .putInt(size)
                .putInt(nameAt)
                .put(start + nameAt, text)
                .position(start + size);
    }
}
