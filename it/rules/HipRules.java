import static nativeports.hip.HipApi.*;

import nativeports.hip.Hip;
import org.bytedeco.javacpp.Pointer;

public class HipRules {
    public static void main(String[] args) {
        fails("hipSetDevice", Hip.hipSetDevice(9999), () -> hipSetDevice(9999));
        fails("hipMalloc", Hip.hipMalloc(new Pointer(), 1L << 50), () -> hipMalloc(1L << 50));
        fails("hipEventQuery", Hip.hipEventQuery(null), () -> hipEventQuery(null));
        Rules.same(Hip.hipPeekAtLastError(), hipGetLastError());
        int[] number = {0};
        if (Hip.hipGetDeviceCount(number) == hipSuccess) {
            Rules.same(number[0], hipGetDeviceCount());
            Rules.same(hipDeviceTotalMem(0), hipMemGetInfo().total());
            Rules.owned(hipMalloc(64));
            Rules.owned(hipHostMalloc(64, 0));
            try (var stream = hipStreamCreateWithFlags(hipStreamNonBlocking)) {
                Rules.same(hipStreamNonBlocking, hipStreamGetFlags(stream));
                Rules.same(hipSuccess, hipStreamQuery(stream));
            }
        } else {
            Rules.notRun("memory and streams, which need an AMD GPU");
        }
        Rules.done();
    }

    private static void fails(String function, int code, Runnable call) {
        Rules.fails(function, code, Hip.hipGetErrorName(code).getString(), Hip.hipGetErrorString(code), call);
    }
}
