import static nativeports.cublas.CublasApi.*;
import static nativeports.cuda.CudaApi.*;

import nativeports.cublas.Cublas;
import nativeports.cublas.Cublas.*;
import nativeports.cuda.Cuda;

public class CublasRules {
    public static void main(String[] args) {
        Rules.same(CUBLAS_VER_MAJOR, cublasGetProperty(MAJOR_VERSION));
        int code = Cublas.cublasSetStream(null, null);
        Rules.fails("cublasSetStream", code, "CUBLAS_STATUS_NOT_INITIALIZED", Cublas.cublasGetStatusString(code), () -> cublasSetStream(null, null));

        cublasLtMatrixLayout_t layout = cublasLtMatrixLayoutCreate(CUDA_R_32F, 2, 3, 2);
        cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_COLS, new long[] {7});
        long[] columns = {0};
        Rules.same(8L, cublasLtMatrixLayoutGetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_COLS, columns));
        Rules.same(7L, columns[0]);
        Rules.owned(layout);

        if (Cuda.cudaGetDeviceCount(new int[1]) == cudaSuccess) {
            cublasHandle_t blas = cublasCreate();
            try (Cuda.cudaStream_t stream = cudaStreamCreate()) {
                cublasSetStream(blas, stream);
                Rules.same(stream.address(), cublasGetStream(blas).address());
                Rules.borrowed(cublasGetStream(blas));
                Rules.same(CUBLAS_POINTER_MODE_HOST, cublasGetPointerMode(blas));
                int mode = CUBLAS_TF32_TENSOR_OP_MATH | CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
                cublasSetMathMode(blas, mode);
                int[] expected = {0};
                Cublas.cublasGetMathMode(blas, expected);
                Rules.same(expected[0], cublasGetMathMode(blas));
                Rules.owned(blas);
            }
        } else {
            Rules.notRun("a handle and its settings, which need a GPU");
        }
        Rules.done();
    }
}
