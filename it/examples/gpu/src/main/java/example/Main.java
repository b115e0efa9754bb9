package example;

import static nativeports.cuda.CudaApi.*;

import java.util.Arrays;
import nativeports.NativeException;
import nativeports.NativePorts;
import org.bytedeco.javacpp.Pointer;

/** Copies numbers to each GPU and back and, where the build found NCCL, sums them across the GPUs. */
public final class Main {
    static final int COUNT = 1 << 16;
    static final long BYTES = (long) COUNT * Float.BYTES;

    private Main() {}

    /** What {@code src/main/java-nccl} adds. That folder is compiled only when the port is there. */
    interface Collective {
        int version();

        /** Writes the sum of all inputs to each output. Both have one buffer per GPU. */
        void allReduce(Pointer[] inputs, Pointer[] outputs);
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        System.out.println("cudaRuntimeGetVersion " + cudaRuntimeGetVersion());
        Collective nccl = null;
        if (NativePorts.isAvailable("nccl")) {
            nccl = Class.forName("example.NcclCollective")
                    .asSubclass(Collective.class)
                    .getDeclaredConstructor()
                    .newInstance();
            System.out.println("ncclGetVersion " + nccl.version());
        } else {
            System.out.println("NCCL is not available");
        }

        int gpus;
        try {
            gpus = cudaGetDeviceCount();
        } catch (NativeException e) {
            System.out.println("No GPU, so nothing was computed. " + e.getMessage());
            return;
        }
        Pointer[] inputs = new Pointer[gpus];
        Pointer[] outputs = new Pointer[gpus];
        for (int gpu = 0; gpu < gpus; gpu++) {
            cudaSetDevice(gpu);
            inputs[gpu] = upload(ramp(gpu + 1));
            outputs[gpu] = upload(ramp(0));
            expect(ramp(gpu + 1), inputs[gpu]);
        }
        System.out.println("cudaMalloc and cudaMemcpy are correct on " + gpus + " GPU(s)");
        if (nccl != null) {
            nccl.allReduce(inputs, outputs);
            for (Pointer output : outputs) {
                expect(ramp(gpus * (gpus + 1) / 2), output);
            }
            System.out.println("ncclAllReduce is correct on " + gpus + " GPU(s)");
        }
        for (int gpu = 0; gpu < gpus; gpu++) {
            inputs[gpu].close();
            outputs[gpu].close();
        }
    }

    private static float[] ramp(int step) {
        float[] values = new float[COUNT];
        for (int i = 0; i < COUNT; i++) {
            values[i] = i * step;
        }
        return values;
    }

    private static Pointer upload(float[] values) {
        Pointer device = cudaMalloc(BYTES);
        cudaMemcpy(device, values, BYTES, cudaMemcpyHostToDevice);
        return device;
    }

    private static void expect(float[] expected, Pointer device) {
        float[] actual = new float[COUNT];
        cudaMemcpy(actual, device, BYTES, cudaMemcpyDeviceToHost);
        int wrong = Arrays.mismatch(expected, actual);
        if (wrong >= 0) {
            throw new IllegalStateException("element " + wrong + " is " + actual[wrong] + ", not " + expected[wrong]);
        }
    }
}
