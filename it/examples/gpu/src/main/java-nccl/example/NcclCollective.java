package example;

import static nativeports.cuda.CudaApi.*;
import static nativeports.nccl.NcclApi.*;

import nativeports.cuda.Cuda.cudaStream_t;
import nativeports.nccl.Nccl.*;
import org.bytedeco.javacpp.Pointer;

/** One NCCL rank per GPU. A stream from {@code CudaApi} goes into {@code NcclApi} as it is. */
final class NcclCollective implements Main.Collective {
    @Override
    public int version() {
        return ncclGetVersion();
    }

    @Override
    public void allReduce(Pointer[] inputs, Pointer[] outputs) {
        int gpus = inputs.length;
        ncclUniqueId id = ncclGetUniqueId();
        ncclComm_t[] ranks = new ncclComm_t[gpus];
        cudaStream_t[] streams = new cudaStream_t[gpus];
        for (int gpu = 0; gpu < gpus; gpu++) {
            cudaSetDevice(gpu);
            streams[gpu] = cudaStreamCreate();
        }
        ncclGroupStart();
        for (int gpu = 0; gpu < gpus; gpu++) {
            cudaSetDevice(gpu);
            ranks[gpu] = ncclCommInitRank(gpus, id, gpu);
        }
        ncclGroupEnd();
        ncclGroupStart();
        for (int gpu = 0; gpu < gpus; gpu++) {
            ncclAllReduce(inputs[gpu], outputs[gpu], Main.COUNT, ncclFloat, ncclSum, ranks[gpu], streams[gpu]);
        }
        ncclGroupEnd();
        for (int gpu = 0; gpu < gpus; gpu++) {
            cudaStreamSynchronize(streams[gpu]);
            ranks[gpu].close();
            streams[gpu].close();
        }
    }
}
