import static nativeports.cuda.CudaApi.*;

import nativeports.cuda.Cuda;
import nativeports.cuda.Cuda.*;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

public class CudaRules {
    public static void main(String[] args) {
        int[] number = {0};
        Cuda.cudaRuntimeGetVersion(number);
        Rules.same(number[0], cudaRuntimeGetVersion());
        fails("cudaSetDevice", Cuda.cudaSetDevice(9999), () -> cudaSetDevice(9999));
        fails("cudaMalloc", Cuda.cudaMalloc(new Pointer(), 1L << 50), () -> cudaMalloc(1L << 50));
        fails("cudaEventQuery", Cuda.cudaEventQuery(null), () -> cudaEventQuery(null));
        Rules.same(Cuda.cudaPeekAtLastError(), cudaGetLastError());
        if (Cuda.cudaGetDeviceCount(number) == cudaSuccess) {
            Rules.same(number[0], cudaGetDeviceCount());
            memory();
            streams();
        } else {
            Rules.notRun("memory and streams, which need a GPU");
        }
        Rules.done();
    }

    private static void memory() {
        Pointer device = cudaMalloc(64);
        Pointer address = new PointerPointer<>(1).put(0, device).get(0); // outlives its original
        byte[] received = new byte[3];
        cudaMemcpy(device, new byte[] {1, 2, 3}, 3, cudaMemcpyHostToDevice);
        cudaMemcpy(received, device, 3, cudaMemcpyDeviceToHost);
        Rules.same(new byte[] {1, 2, 3}, received);
        Rules.same(Cuda.cudaMemoryTypeDevice, cudaPointerGetAttributes(address).type());
        Rules.owned(device);
        Rules.same(Cuda.cudaMemoryTypeUnregistered, cudaPointerGetAttributes(address).type());
        Rules.owned(cudaMallocHost(64));
        Rules.same(cudaGetDeviceProperties(0).totalGlobalMem(), cudaMemGetInfo().total());

        // A second free would leave an error behind.
        try (Pointer freed = cudaMalloc(64);
                Pointer queued = cudaMalloc(64)) {
            cudaFree(freed);
            cudaFreeAsync(queued, null);
            cudaDeviceSynchronize();
        }
        Rules.same(cudaSuccess, cudaGetLastError());
    }

    private static void streams() {
        try (cudaStream_t stream = cudaStreamCreateWithFlags(cudaStreamNonBlocking);
                Pointer device = cudaMalloc(1L << 28)) {
            Rules.same(cudaStreamNonBlocking, cudaStreamGetFlags(stream));
            for (int i = 0; i < 500; i++) {
                cudaMemsetAsync(device, i, 1L << 28, stream);
            }
            Rules.same(cudaErrorNotReady, cudaStreamQuery(stream));
            cudaStreamSynchronize(stream);
            Rules.same(cudaSuccess, cudaStreamQuery(stream));
        }
        Rules.owned(cudaEventCreate());
        Rules.borrowed(cudaDeviceGetDefaultMemPool(0));
    }

    private static void fails(String function, int code, Runnable call) {
        Rules.fails(function, code, Cuda.cudaGetErrorName(code).getString(), Cuda.cudaGetErrorString(code), call);
    }
}
