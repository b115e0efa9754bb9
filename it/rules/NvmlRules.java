import static nativeports.nvml.NvmlApi.*;

import nativeports.nvml.Nvml;
import nativeports.nvml.Nvml.*;

public class NvmlRules {
    public static void main(String[] args) {
        int code;
        try {
            code = Nvml.nvmlInit();
        } catch (UnsatisfiedLinkError e) {
            Rules.notRun("everything, since the library comes with NVIDIA's driver");
            return;
        }
        if (code == NVML_SUCCESS) {
            device();
            nvmlShutdown();
        } else {
            Rules.fails("nvmlInit", code, "NVML_ERROR_DRIVER_NOT_LOADED", Nvml.nvmlErrorString(code), () -> nvmlInit());
            Rules.notRun("devices, which need a GPU");
        }
        Rules.done();
    }

    private static void device() {
        int code = Nvml.nvmlDeviceGetHandleByIndex(9999, new nvmlDevice_t());
        Runnable missing = () -> nvmlDeviceGetHandleByIndex(9999);
        Rules.fails("nvmlDeviceGetHandleByIndex", code, "NVML_ERROR_INVALID_ARGUMENT", Nvml.nvmlErrorString(code), missing);
        int[] count = {0};
        Nvml.nvmlDeviceGetCount(count);
        Rules.same(count[0], nvmlDeviceGetCount());

        nvmlDevice_t gpu = nvmlDeviceGetHandleByIndex(0);
        Rules.borrowed(gpu);
        byte[] expected = new byte[NVML_DEVICE_NAME_BUFFER_SIZE];
        Nvml.nvmlDeviceGetName(gpu, expected, expected.length);
        Rules.same(new String(expected).trim(), nvmlDeviceGetName(gpu));
        nvmlMemory_t memory = new nvmlMemory_t();
        Nvml.nvmlDeviceGetMemoryInfo(gpu, memory);
        Rules.same(memory.total(), nvmlDeviceGetMemoryInfo(gpu).total());
        int[] major = {0};
        Nvml.nvmlDeviceGetCudaComputeCapability(gpu, major, new int[1]);
        Rules.same(major[0], nvmlDeviceGetCudaComputeCapability(gpu).major());
        Rules.owned(nvmlEventSetCreate());
    }
}
