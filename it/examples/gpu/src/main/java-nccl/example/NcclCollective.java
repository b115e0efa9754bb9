package example;

import static nativeports.cuda.Cuda.*;
import static nativeports.nccl.Nccl.*;

import org.bytedeco.javacpp.Pointer;

/** One NCCL rank per GPU. A stream from {@code Cuda} goes into {@code Nccl} as it is. */
final class NcclCollective implements Main.Collective {
    @Override
    public int version() {
        int[] version = new int[1];
        check(ncclGetVersion(version));
        return version[0];
    }

    @Override
    public void allReduce(Pointer[] inputs, Pointer[] outputs) {
        int gpus = inputs.length;
        ncclUniqueId id = new ncclUniqueId();
        check(ncclGetUniqueId(id));
        ncclComm_t[] ranks = new ncclComm_t[gpus];
        cudaStream_t[] streams = new cudaStream_t[gpus];
        for (int gpu = 0; gpu < gpus; gpu++) {
            Main.check(cudaSetDevice(gpu));
            streams[gpu] = new cudaStream_t().owned();
            Main.check(cudaStreamCreate(streams[gpu]));
        }
        check(ncclGroupStart());
        for (int gpu = 0; gpu < gpus; gpu++) {
            Main.check(cudaSetDevice(gpu));
            ranks[gpu] = new ncclComm_t().owned();
            check(ncclCommInitRank(ranks[gpu], gpus, id, gpu));
        }
        check(ncclGroupEnd());
        check(ncclGroupStart());
        for (int gpu = 0; gpu < gpus; gpu++) {
            check(ncclAllReduce(inputs[gpu], outputs[gpu], Main.COUNT, ncclFloat, ncclSum, ranks[gpu], streams[gpu]));
        }
        check(ncclGroupEnd());
        for (int gpu = 0; gpu < gpus; gpu++) {
            Main.check(cudaStreamSynchronize(streams[gpu]));
            ranks[gpu].close();
            streams[gpu].close();
        }
    }

    private static void check(int result) {
        if (result != ncclSuccess) {
            throw new IllegalStateException(ncclGetErrorString(result).getString());
        }
    }
}
