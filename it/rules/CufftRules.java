import static nativeports.cufft.CufftApi.*;

import nativeports.cuda.Cuda;
import nativeports.cuda.CudaApi;
import nativeports.cufft.Cufft;

public class CufftRules {
    public static void main(String[] args) {
        int[] number = {0};
        Cufft.cufftGetVersion(number);
        Rules.same(number[0], cufftGetVersion());
        Rules.same(CUFFT_VER_MAJOR, cufftGetProperty(CudaApi.MAJOR_VERSION));
        Rules.fails("cufftDestroy", Cufft.cufftDestroy(9999), "CUFFT_INVALID_PLAN", null, () -> cufftDestroy(9999));
        if (Cuda.cudaGetDeviceCount(number) == Cuda.cudaSuccess) {
            int code = Cufft.cufftPlan1d(number, -1, Cufft.CUFFT_C2C, 1);
            Rules.fails("cufftPlan1d", code, "CUFFT_INVALID_SIZE", null, () -> cufftPlan1d(-1, CUFFT_C2C, 1));
            Rules.same(CUFFT_SUCCESS, Cufft.cufftDestroy(cufftPlan1d(64, CUFFT_C2C, 1)));
        } else {
            Rules.notRun("plans, which need a GPU");
        }
        Rules.done();
    }
}
