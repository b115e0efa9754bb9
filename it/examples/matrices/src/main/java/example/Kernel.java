package example;

import static nativeports.nvrtc.NvrtcApi.*;

import nativeports.NativeException;
import nativeports.nvrtc.Nvrtc.nvrtcProgram;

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
        try (nvrtcProgram program = nvrtcCreateProgram(SOURCE, NAME + ".cu", null, null)) {
            try {
                nvrtcCompileProgram(program, new String[] {"--gpu-architecture=" + architecture});
            } catch (NativeException e) {
                byte[] log = new byte[(int) nvrtcGetProgramLogSize(program)];
                nvrtcGetProgramLog(program, log);
                throw new IllegalStateException(new String(log).trim(), e);
            }
            byte[] code = new byte[(int) nvrtcGetCUBINSize(program)];
            nvrtcGetCUBIN(program, code);
            return code;
        }
    }
}
