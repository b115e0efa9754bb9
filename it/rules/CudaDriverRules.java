import static nativeports.cuda.CudaApi.*;

import nativeports.cuda.Cuda;
import nativeports.cuda.Cuda.*;
import org.bytedeco.javacpp.BytePointer;

public class CudaDriverRules {
    public static void main(String[] args) {
        if (Cuda.cudaGetDeviceCount(new int[1]) == cudaSuccess) {
            cudaSetDevice(0);
            driver();
        } else {
            Rules.notRun("the driver API, which needs a GPU");
        }
        Rules.done();
    }

    private static void driver() {
        driverFails("cuDeviceGet", Cuda.cuDeviceGet(new int[1], 9999), () -> cuDeviceGet(9999));
        driverFails("cuEventQuery", Cuda.cuEventQuery(null), () -> cuEventQuery(null));
        byte[] expected = new byte[256];
        Cuda.cuDeviceGetName(expected, expected.length, 0);
        Rules.same(new String(expected).trim(), cuDeviceGetName(cuDeviceGet(0)));
        Rules.borrowed(cuCtxGetCurrent());
        Rules.owned(cuMemAllocHost(64));
        try (CUstream stream = cuStreamCreate(CU_STREAM_NON_BLOCKING)) {
            Rules.same(CUDA_SUCCESS, cuStreamQuery(stream));
            cuStreamDestroy(stream);
        }
    }

    private static void driverFails(String function, int code, Runnable call) {
        BytePointer text = new BytePointer();
        Cuda.cuGetErrorString(code, text);
        Rules.fails(function, code, cuGetErrorName(code), text, call);
    }
}
