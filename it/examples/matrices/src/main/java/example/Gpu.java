package example;

import static example.Main.N;
import static example.Status.*;
import static nativeports.cublas.Cublas.*;
import static nativeports.cuda.Cuda.*;
import static nativeports.nccl.Nccl.*;

import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

/** One GPU's matrices. One stream from {@code Cuda} goes as it is to cuBLAS, to the driver and to NCCL. */
final class Gpu implements AutoCloseable {
    private static final long BYTES = (long) N * N * Float.BYTES;

    final FloatPointer product = new FloatPointer();
    final FloatPointer sum = new FloatPointer();

    private final FloatPointer left = new FloatPointer();
    private final FloatPointer right = new FloatPointer();
    private final cudaStream_t stream = new cudaStream_t().owned();
    private final cublasHandle_t blas = new cublasHandle_t().owned();
    private final CUmodule module = new CUmodule().owned();
    private final ncclComm_t rank = new ncclComm_t().owned();
    private final int index;

    Gpu(int index) {
        this.index = index;
        cuda(cudaSetDevice(index));
        cuda(cudaStreamCreate(stream));
        for (Pointer matrix : matrices()) {
            cuda(cudaMalloc(matrix, BYTES));
            cuda(cudaMemset(matrix, 0xFF, BYTES));
        }
        cublas(cublasCreate(blas));
        cublas(cublasSetStream(blas, stream));
        int[] major = {0};
        int[] minor = {0};
        cuda(cudaDeviceGetAttribute(major, cudaDevAttrComputeCapabilityMajor, index));
        cuda(cudaDeviceGetAttribute(minor, cudaDevAttrComputeCapabilityMinor, index));
        driver(cuModuleLoadData(module, Kernel.compile("sm_" + major[0] + minor[0])));
    }

    void multiply(float[] a, float[] b) {
        cuda(cudaSetDevice(index));
        cuda(cudaMemcpy(left, a, BYTES, cudaMemcpyHostToDevice));
        cuda(cudaMemcpy(right, b, BYTES, cudaMemcpyHostToDevice));
        try (FloatPointer one = new FloatPointer(new float[] {1});
                FloatPointer zero = new FloatPointer(new float[] {0})) {
            cublas(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, N, N, N, one, left, N, right, N, zero, product, N));
        }
    }

    /** A kernel is given the address of each argument. */
    void rectify() {
        cuda(cudaSetDevice(index));
        CUfunction kernel = new CUfunction();
        driver(cuModuleGetFunction(kernel, module, Kernel.NAME));
        try (LongPointer matrix = new LongPointer(new long[] {product.address()});
                IntPointer rows = new IntPointer(new int[] {N});
                PointerPointer<Pointer> arguments = new PointerPointer<>(matrix, rows)) {
            driver(cuLaunchKernel(kernel, N, 1, 1, N, 1, 1, 0, stream, arguments, null));
        }
    }

    void join(ncclUniqueId id, int ranks) {
        cuda(cudaSetDevice(index));
        nccl(ncclCommInitRank(rank, ranks, id, index));
    }

    void allReduce() {
        nccl(ncclAllReduce(product, sum, (long) N * N, ncclFloat, ncclSum, rank, stream));
    }

    float[] read(FloatPointer matrix) {
        float[] values = new float[N * N];
        cuda(cudaSetDevice(index));
        cuda(cudaStreamSynchronize(stream));
        cuda(cudaMemcpy(values, matrix, BYTES, cudaMemcpyDeviceToHost));
        return values;
    }

    @Override
    public void close() {
        cuda(cudaSetDevice(index));
        rank.close();
        module.close();
        blas.close();
        stream.close();
        for (Pointer matrix : matrices()) {
            cuda(cudaFree(matrix));
        }
    }

    private Pointer[] matrices() {
        return new Pointer[] {left, right, product, sum};
    }
}
