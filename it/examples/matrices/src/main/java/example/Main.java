package example;

import static nativeports.cuda.CudaApi.*;
import static nativeports.nccl.NcclApi.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import nativeports.NativeException;
import nativeports.NativePorts;
import nativeports.nccl.Nccl.ncclUniqueId;

/**
 * Each GPU multiplies two matrices with cuBLAS and changes the product with a kernel from NVRTC. NCCL then sums the results.
 * The numbers are small integers, which a float holds exactly, so they must equal Java's.
 */
public final class Main {
    static final int N = 256;

    private Main() {}

    public static void main(String[] args) {
        for (String port : List.of("cuda", "cublas", "nvrtc", "nccl")) {
            System.out.println(
                    port + " " + NativePorts.version(port).orElse("unknown") + " " + NativePorts.libraries(port));
        }
        int gpus = gpus();
        if (gpus == 0) {
            System.out.println("NVRTC made " + Kernel.compile("sm_90").length + " bytes of code");
            System.out.println("No GPU, so nothing was computed");
            return;
        }
        askForTooMuch();
        Random random = new Random(1);
        List<Gpu> ranks = new ArrayList<>();
        float[] sum = new float[N * N];
        for (int index = 0; index < gpus; index++) {
            Gpu gpu = new Gpu(index);
            ranks.add(gpu);
            float[] a = matrix(random);
            float[] b = matrix(random);
            float[] expected = product(a, b);
            gpu.multiply(a, b);
            expect("cuBLAS's product on GPU " + index, expected, gpu.read(gpu.product));

            for (int i = 0; i < expected.length; i++) {
                expected[i] = Math.max(expected[i], 0) + i % N;
                sum[i] += expected[i];
            }
            gpu.rectify();
            expect("NVRTC's kernel on GPU " + index, expected, gpu.read(gpu.product));
        }

        ncclUniqueId id = ncclGetUniqueId();
        inGroup(() -> ranks.forEach(gpu -> gpu.join(id, ranks.size())));
        inGroup(() -> ranks.forEach(Gpu::allReduce));
        ranks.forEach(gpu -> expect("NCCL's sum over " + ranks.size() + " GPU(s)", sum, gpu.read(gpu.sum)));
        ranks.forEach(Gpu::close);
    }

    /** With no GPU or no driver, CUDA fails to count. */
    private static int gpus() {
        try {
            return cudaGetDeviceCount();
        } catch (NativeException e) {
            return 0;
        }
    }

    /** A call that fails throws, with CUDA's own code and words. */
    private static void askForTooMuch() {
        try {
            cudaMalloc(1L << 50).close();
            throw new IllegalStateException("a GPU had a pebibyte to spare");
        } catch (NativeException e) {
            System.out.println("A deliberate error: " + e.getMessage());
            // CUDA keeps the error until it is read, and a library that looks there would take it for its own.
            cudaGetLastError();
        }
    }

    /** One thread drives every rank, so their calls must start together. */
    private static void inGroup(Runnable calls) {
        ncclGroupStart();
        calls.run();
        ncclGroupEnd();
    }

    private static float[] matrix(Random random) {
        float[] values = new float[N * N];
        for (int i = 0; i < values.length; i++) {
            values[i] = random.nextInt(17) - 8;
        }
        return values;
    }

    /** Column by column, as cuBLAS stores a matrix. */
    private static float[] product(float[] a, float[] b) {
        float[] c = new float[N * N];
        for (int column = 0; column < N; column++) {
            for (int k = 0; k < N; k++) {
                for (int row = 0; row < N; row++) {
                    c[column * N + row] += a[k * N + row] * b[column * N + k];
                }
            }
        }
        return c;
    }

    private static void expect(String what, float[] expected, float[] actual) {
        for (int i = 0; i < expected.length; i++) {
            if (actual[i] != expected[i]) {
                throw new IllegalStateException(what + ": element " + i + " is " + actual[i] + ", not " + expected[i]);
            }
        }
        System.out.println(
                what + " is correct: " + Arrays.toString(Arrays.copyOf(actual, 4)) + " and " + (N * N - 4) + " more");
    }
}
