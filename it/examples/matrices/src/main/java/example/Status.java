package example;

import java.util.function.IntFunction;
import nativeports.cublas.Cublas;
import nativeports.cuda.Cuda;
import nativeports.nccl.Nccl;
import nativeports.nvrtc.Nvrtc;
import org.bytedeco.javacpp.BytePointer;

/** Turns each library's failures into exceptions. All of them give 0 for success. */
final class Status {
    private Status() {}

    static void cuda(int status) {
        check(status, Cuda::cudaGetErrorString);
    }

    static void driver(int status) {
        check(status, failure -> {
            BytePointer text = new BytePointer();
            Cuda.cuGetErrorString(failure, text);
            return text;
        });
    }

    static void cublas(int status) {
        check(status, Cublas::cublasGetStatusString);
    }

    static void nvrtc(int status) {
        check(status, Nvrtc::nvrtcGetErrorString);
    }

    static void nccl(int status) {
        check(status, Nccl::ncclGetErrorString);
    }

    private static void check(int status, IntFunction<BytePointer> words) {
        if (status != 0) {
            throw new IllegalStateException(words.apply(status).getString() + " (" + status + ")");
        }
    }
}
