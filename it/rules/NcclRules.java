import static nativeports.nccl.NcclApi.*;

import nativeports.cuda.Cuda;
import nativeports.nccl.Nccl;
import nativeports.nccl.Nccl.*;

public class NcclRules {
    public static void main(String[] args) {
        int[] number = {0};
        Nccl.ncclGetVersion(number);
        Rules.same(number[0], ncclGetVersion());
        int code = Nccl.ncclGroupEnd();
        Rules.fails("ncclGroupEnd", code, "ncclInvalidUsage", Nccl.ncclGetErrorString(code), () -> ncclGroupEnd());
        code = Nccl.ncclCommCount(null, number);
        Rules.fails("ncclCommCount", code, "ncclInvalidArgument", Nccl.ncclGetErrorString(code), () -> ncclCommCount(null));
        if (Cuda.cudaGetDeviceCount(number) == Cuda.cudaSuccess) {
            ncclComm_t alone = ncclCommInitRank(1, ncclGetUniqueId(), 0);
            Rules.same(1, ncclCommCount(alone));
            Rules.same(0, ncclCommUserRank(alone));
            Rules.owned(ncclMemAlloc(64));
            Rules.owned(alone);

            ncclComm_t later = ncclCommInitRankConfig(1, ncclGetUniqueId(), 0, NCCL_CONFIG_INITIALIZER().blocking(0));
            while (ncclCommGetAsyncError(later) == ncclInProgress) {
                Thread.yield();
            }
            Rules.same(ncclSuccess, ncclCommGetAsyncError(later));
            Rules.owned(later);
        } else {
            Rules.notRun("communicators and memory, which need a GPU");
        }
        Rules.done();
    }
}
