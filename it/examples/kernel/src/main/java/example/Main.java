package example;

import static nativeports.cuda.Cuda.*;
import static nativeports.kernels.Kernels.*;
import static nativeports.nccl.Nccl.*;

import java.util.ArrayList;
import java.util.List;
import nativeports.NativePorts;
import org.bytedeco.javacpp.FloatPointer;

/** Each GPU runs the kernel in {@code src/main/kernels}, and NCCL sums the results. */
public final class Main {
    /** Few enough that a float holds every sum exactly. */
    private static final int COUNT = 500;

    private static final long BYTES = (long) COUNT * Float.BYTES;

    private Main() {}

    private record Rank(int gpu, FloatPointer values, cudaStream_t stream, ncclComm_t communicator) {}

    public static void main(String[] args) {
        System.out.println("loaded " + NativePorts.libraries("kernels"));
        int[] gpus = {0};
        if (cudaGetDeviceCount(gpus) != cudaSuccess || gpus[0] == 0) {
            System.out.println("No GPU, so the kernel answers "
                    + cudaGetErrorName(fill_squares((FloatPointer) null, 1, 1, null))
                            .getString());
            return;
        }
        ncclUniqueId id = new ncclUniqueId();
        nccl(ncclGetUniqueId(id));
        List<Rank> ranks = new ArrayList<>();
        for (int gpu = 0; gpu < gpus[0]; gpu++) {
            Rank rank = new Rank(gpu, new FloatPointer(), new cudaStream_t().owned(), new ncclComm_t().owned());
            cuda(cudaSetDevice(gpu));
            cuda(cudaMalloc(rank.values(), BYTES));
            cuda(cudaStreamCreate(rank.stream()));
            cuda(fill_squares(rank.values(), COUNT, gpu + 1, rank.stream()));
            ranks.add(rank);
        }
        // One thread drives every rank, so their calls must start together.
        nccl(ncclGroupStart());
        for (Rank rank : ranks) {
            cuda(cudaSetDevice(rank.gpu()));
            nccl(ncclCommInitRank(rank.communicator(), ranks.size(), id, rank.gpu()));
        }
        nccl(ncclGroupEnd());
        nccl(ncclGroupStart());
        ranks.forEach(rank -> nccl(sum_over_ranks(rank.values(), COUNT, rank.communicator(), rank.stream())));
        nccl(ncclGroupEnd());

        ranks.forEach(rank -> checkAndClose(rank, ranks.size() * (ranks.size() + 1) / 2));
        System.out.println("The kernel and NCCL's sum are correct on " + ranks.size() + " GPU(s)");
    }

    private static void checkAndClose(Rank rank, int factor) {
        float[] sums = new float[COUNT];
        cuda(cudaStreamSynchronize(rank.stream()));
        cuda(cudaMemcpy(sums, rank.values(), BYTES, cudaMemcpyDeviceToHost));
        for (int i = 0; i < COUNT; i++) {
            if (sums[i] != (float) factor * i * i) {
                throw new IllegalStateException("element " + i + " on GPU " + rank.gpu() + " is " + sums[i]);
            }
        }
        rank.communicator().close();
        rank.stream().close();
        cuda(cudaFree(rank.values()));
    }

    private static void cuda(int status) {
        if (status != cudaSuccess) {
            throw new IllegalStateException(cudaGetErrorString(status).getString());
        }
    }

    private static void nccl(int result) {
        if (result != ncclSuccess) {
            throw new IllegalStateException(ncclGetErrorString(result).getString());
        }
    }
}
