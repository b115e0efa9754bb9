import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A model of dense layers, each of which moves every column of its input one place to the right, and drops what is negative. */
final class Model {
    static final int ROWS = 64;
    static final int COLUMNS = 512;
    static final long[] SHAPE = {ROWS, COLUMNS};
    private static final int LAYERS = 8;
    private static final int FLOAT = 1;

    private Model() {}

    static float[] input() {
        float[] values = new float[ROWS * COLUMNS];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(i);
        }
        return values;
    }

    static boolean isOutput(float[] values) {
        for (int i = 0; i < ROWS * COLUMNS; i++) {
            if (values[i - i % COLUMNS + (i + LAYERS) % COLUMNS] != Math.max(0, value(i))) {
                return false;
            }
        }
        return true;
    }

    private static float value(int index) {
        return index % 101 - 20;
    }

    /** Writes it to a file, in the encoding of Protocol Buffers. */
    public static void main(String[] arguments) throws IOException {
        ByteBuffer weights =
                ByteBuffer.allocate(Float.BYTES * COLUMNS * COLUMNS).order(ByteOrder.LITTLE_ENDIAN);
        for (int row = 0; row < COLUMNS; row++) {
            weights.putFloat(Float.BYTES * (row * COLUMNS + (row + 1) % COLUMNS), 1);
        }
        byte[] type = field(2, field(1, number(1, FLOAT)));
        byte[] graph = join(
                text(2, "layers"),
                field(
                        5,
                        number(1, COLUMNS),
                        number(1, COLUMNS),
                        number(2, FLOAT),
                        text(8, "w"),
                        field(9, weights.array())),
                field(11, text(1, "x"), type),
                field(12, text(1, "y"), type));
        for (int layer = 1; layer <= LAYERS; layer++) {
            String in = layer == 1 ? "x" : "r" + (layer - 1);
            String out = layer == LAYERS ? "y" : "r" + layer;
            graph = join(
                    graph,
                    field(1, text(1, in), text(1, "w"), text(2, "m" + layer), text(4, "MatMul")),
                    field(1, text(1, "m" + layer), text(2, out), text(4, "Relu")));
        }
        Files.write(Path.of(arguments[0]), join(number(1, 8), field(7, graph), field(8, number(2, 13))));
    }

    private static byte[] number(int field, int value) {
        return join(varint(field << 3), varint(value));
    }

    private static byte[] text(int field, String value) {
        return field(field, value.getBytes(StandardCharsets.UTF_8));
    }

    private static byte[] field(int field, byte[]... parts) {
        byte[] content = join(parts);
        return join(varint(field << 3 | 2), varint(content.length), content);
    }

    private static byte[] varint(int value) {
        return value < 128 ? new byte[] {(byte) value} : join(new byte[] {(byte) (value | 128)}, varint(value >>> 7));
    }

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            bytes.writeBytes(part);
        }
        return bytes.toByteArray();
    }
}
