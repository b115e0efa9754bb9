import nativeports.libdouble_conversion_dev.cpp.*;
import org.bytedeco.javacpp.BytePointer;

/** Writes a number in its shortest form, and reads it back. */
class Job {
    public static void main(String[] args) throws Exception {
        try (BytePointer buffer = new BytePointer(64);
                StringBuilder_ builder = new StringBuilder_(buffer, 64)) {
            Check.that(DoubleToStringConverter.EcmaScriptConverter().ToShortest(0.1 + 0.2, builder), "it converts");
            Check.equal("0.30000000000000004", builder.Finalize());
        }
        int[] used = new int[1];
        var reader = new StringToDoubleConverter(0, 0, Double.NaN, "Infinity", "NaN");
        Check.equal(1250.0, reader.StringToDouble("1.25e3", 6, used));
        Check.equal(6, used[0]);
    }
}
