package example;

import static example.Main.N;
import static nativeports.cublas.CublasApi.*;
import static nativeports.cuda.CudaApi.*;
import static nativeports.nccl.NcclApi.*;

import nativeports.cublas.Cublas.cublasHandle_t;
import nativeports.cuda.Cuda.*;
import nativeports.nccl.Nccl.*;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

/** One GPU's matrices. One stream from {@code CudaApi} goes as it is to cuBLAS, to the driver and to NCCL. */
final class Gpu implements AutoCloseable {
    private static final long BYTES = (long) N * N * Float.BYTES;

    final Pointer product;
    final Pointer sum;

    private final Pointer left;
    private final Pointer right;
    private final cudaStream_t stream;
    private final cublasHandle_t blas;
    private final CUmodule module;
    private final int index;
    private ncclComm_t rank;

    Gpu(int index) {
        this.index = index;
        cudaSetDevice(index);
        stream = cudaStreamCreate();
        left = matrix();
        right = matrix();
        product = matrix();
        sum = matrix();
        blas = cublasCreate();
        cublasSetStream(blas, stream);
        int major = cudaDeviceGetAttribute(cudaDevAttrComputeCapabilityMajor, index);
        int minor = cudaDeviceGetAttribute(cudaDevAttrComputeCapabilityMinor, index);
        module = cuModuleLoadData(Kernel.compile("sm_" + major + minor));
    }

    void multiply(float[] a, float[] b) {
        cudaSetDevice(index);
        cudaMemcpy(left, a, BYTES, cudaMemcpyHostToDevice);
        cudaMemcpy(right, b, BYTES, cudaMemcpyHostToDevice);
        try (FloatPointer one = new FloatPointer(new float[] {1});
                FloatPointer zero = new FloatPointer(new float[] {0})) {
            FloatPointer l = new FloatPointer(left);
            FloatPointer r = new FloatPointer(right);
            cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, N, N, N, one, l, N, r, N, zero, new FloatPointer(product), N);
        }
    }

    /** A kernel is given the address of each argument. */
    void rectify() {
        cudaSetDevice(index);
        CUfunction kernel = cuModuleGetFunction(module, Kernel.NAME);
        try (LongPointer matrix = new LongPointer(new long[] {product.address()});
                IntPointer rows = new IntPointer(new int[] {N});
                PointerPointer<Pointer> arguments = new PointerPointer<>(matrix, rows)) {
            cuLaunchKernel(kernel, N, 1, 1, N, 1, 1, 0, stream, arguments, null);
        }
    }

    void join(ncclUniqueId id, int ranks) {
        cudaSetDevice(index);
        rank = ncclCommInitRank(ranks, id, index);
    }

    void allReduce() {
        ncclAllReduce(product, sum, (long) N * N, ncclFloat, ncclSum, rank, stream);
    }

    float[] read(Pointer matrix) {
        float[] values = new float[N * N];
        cudaSetDevice(index);
        cudaStreamSynchronize(stream);
        cudaMemcpy(values, matrix, BYTES, cudaMemcpyDeviceToHost);
        return values;
    }

    @Override
    public void close() {
        cudaSetDevice(index);
        for (Pointer owned : new Pointer[] {rank, module, blas, stream, left, right, product, sum}) {
            if (owned != null) {
                owned.close();
            }
        }
    }

    /** It is full of NaN, so an element that was never written shows. */
    private static Pointer matrix() {
        Pointer matrix = cudaMalloc(BYTES);
        cudaMemset(matrix, 0xFF, BYTES);
        return matrix;
    }
}
