package example;

import static nativeports.cuda.CudaApi.*;
import static nativeports.kernels.Kernels.*;
import static nativeports.nccl.NcclApi.*;

import java.util.ArrayList;
import java.util.List;
import nativeports.NativeException;
import nativeports.NativePorts;
import nativeports.cuda.Cuda.cudaStream_t;
import nativeports.nccl.Nccl.*;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;

/** Each GPU runs the kernel in {@code src/main/kernels}, and NCCL sums the results. */
public final class Main {
    /** Few enough that a float holds every sum exactly. */
    private static final int COUNT = 500;

    private static final long BYTES = (long) COUNT * Float.BYTES;

    private Main() {}

    private record Rank(int gpu, Pointer values, cudaStream_t stream) {}

    public static void main(String[] args) {
        System.out.println("loaded " + NativePorts.libraries("kernels"));
        int gpus = gpus();
        if (gpus == 0) {
            System.out.println(
                    "No GPU, so the kernel answers " + cudaGetErrorName(fill_squares((FloatPointer) null, 1, 1, null)));
            return;
        }
        List<Rank> ranks = new ArrayList<>();
        for (int gpu = 0; gpu < gpus; gpu++) {
            cudaSetDevice(gpu);
            Rank rank = new Rank(gpu, cudaMalloc(BYTES), cudaStreamCreate());
            // The folder's port has no rules, so its functions return their status.
            int status = fill_squares(new FloatPointer(rank.values()), COUNT, gpu + 1, rank.stream());
            if (status != cudaSuccess) {
                throw new IllegalStateException(cudaGetErrorString(status));
            }
            ranks.add(rank);
        }
        ncclUniqueId id = ncclGetUniqueId();
        List<ncclComm_t> communicators = new ArrayList<>();
        // One thread drives every rank, so their calls must start together.
        ncclGroupStart();
        for (Rank rank : ranks) {
            cudaSetDevice(rank.gpu());
            communicators.add(ncclCommInitRank(gpus, id, rank.gpu()));
        }
        ncclGroupEnd();
        ncclGroupStart();
        for (Rank rank : ranks) {
            FloatPointer values = new FloatPointer(rank.values());
            int status = sum_over_ranks(values, COUNT, communicators.get(rank.gpu()), rank.stream());
            if (status != ncclSuccess) {
                throw new IllegalStateException(ncclGetErrorString(status));
            }
        }
        ncclGroupEnd();

        ranks.forEach(rank -> checkAndClose(rank, communicators.get(rank.gpu()), gpus * (gpus + 1) / 2));
        System.out.println("The kernel and NCCL's sum are correct on " + ranks.size() + " GPU(s)");
    }

    /** With no GPU or no driver, CUDA fails to count. */
    private static int gpus() {
        try {
            return cudaGetDeviceCount();
        } catch (NativeException e) {
            return 0;
        }
    }

    private static void checkAndClose(Rank rank, ncclComm_t communicator, int factor) {
        float[] sums = new float[COUNT];
        cudaStreamSynchronize(rank.stream());
        cudaMemcpy(sums, rank.values(), BYTES, cudaMemcpyDeviceToHost);
        for (int i = 0; i < COUNT; i++) {
            if (sums[i] != (float) factor * i * i) {
                throw new IllegalStateException("element " + i + " on GPU " + rank.gpu() + " is " + sums[i]);
            }
        }
        communicator.close();
        rank.stream().close();
        rank.values().close();
    }
}
