package example;

import static example.Status.nvrtc;
import static nativeports.nvrtc.Nvrtc.*;

import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.SizeTPointer;

/** A kernel that makes a matrix's negative elements zero, and adds to each the number of its row. */
final class Kernel {
    static final String NAME = "rectify";

    private static final String SOURCE = """
            extern "C" __global__ void rectify(float *matrix, int rows) {
                int i = blockIdx.x * rows + threadIdx.x;
                matrix[i] = fmaxf(matrix[i], 0) + threadIdx.x;
            }
            """;

    private Kernel() {}

    /** Machine code for an architecture such as {@code sm_90}. */
    static byte[] compile(String architecture) {
        try (nvrtcProgram program = new nvrtcProgram().owned();
                SizeTPointer size = new SizeTPointer(1)) {
            nvrtc(nvrtcCreateProgram(program, SOURCE, NAME + ".cu", 0, null, null));
            if (nvrtcCompileProgram(program, 1, new String[] {"--gpu-architecture=" + architecture}) != NVRTC_SUCCESS) {
                nvrtc(nvrtcGetProgramLogSize(program, size));
                BytePointer log = new BytePointer(size.get());
                nvrtc(nvrtcGetProgramLog(program, log));
                throw new IllegalStateException(log.getString());
            }
            nvrtc(nvrtcGetCUBINSize(program, size));
            byte[] code = new byte[(int) size.get()];
            nvrtc(nvrtcGetCUBIN(program, code));
            return code;
        }
    }
}
