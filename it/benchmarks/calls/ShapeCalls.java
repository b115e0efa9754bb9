package calls;

import static nativeports.shapes.Shapes.*;

import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Pointer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Each shape of call, in a style that every release compiles. */
@State(Scope.Thread)
public class ShapeCalls {
    private final shape_box box = new shape_box();
    private final IntPointer pointer = new IntPointer(4);
    private final int[] small = new int[4];
    private final int[] large = new int[20_000];
    private final shape_handle handle = new shape_handle();
    private final shape_step step = new shape_step() {
        @Override
        public int call(int value) {
            return value;
        }
    };

    @Benchmark
    public int twoInts() {
        return shape_ints(1, 2);
    }

    @Benchmark
    public int struct() {
        return shape_struct(box);
    }

    @Benchmark
    public int voidPointer() {
        return shape_memory(pointer);
    }

    @Benchmark
    public int intPointer() {
        return shape_numbers(pointer);
    }

    @Benchmark
    public int smallArray() {
        return shape_numbers(small);
    }

    @Benchmark
    public int largeArray() {
        return shape_numbers(large);
    }

    @Benchmark
    public int string() {
        return shape_text("hello");
    }

    @Benchmark
    public int handleFromC() {
        return shape_open(handle);
    }

    @Benchmark
    public int variadic() {
        return shape_variadic(2, 1, "two");
    }

    @Benchmark
    public int callback() {
        return shape_callback(step);
    }

    @Benchmark
    public Pointer textResult() {
        return shape_name();
    }

    @Benchmark
    public int member() {
        return box.size();
    }
}
