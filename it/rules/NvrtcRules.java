import static nativeports.nvrtc.NvrtcApi.*;

import nativeports.nvrtc.Nvrtc;
import nativeports.nvrtc.Nvrtc.*;

public class NvrtcRules {
    public static void main(String[] args) {
        int[] major = {0};
        int[] minor = {0};
        Nvrtc.nvrtcVersion(major, minor);
        Rules.same(major[0], nvrtcVersion().major());
        Rules.same(minor[0], nvrtcVersion().minor());
        try (nvrtcProgram first = nvrtcCreateProgram("nonsense", "a.cu", null, null);
                nvrtcProgram second = nvrtcCreateProgram("nonsense", "a.cu", null, null)) {
            int code = Nvrtc.nvrtcCompileProgram(first, 0, new String[0]);
            Runnable compile = () -> nvrtcCompileProgram(second, new String[0]);
            Rules.fails("nvrtcCompileProgram", code, "NVRTC_ERROR_COMPILATION", Nvrtc.nvrtcGetErrorString(code), compile);
            Rules.same(true, nvrtcGetProgramLogSize(second) > 1);
        }

        // It compiles only if C gets both headers and both options.
        String source = "#include \"a.h\"\n#include \"b.h\"\n__global__ void k(int *x) { *x = A + B + C + D; }";
        String[] headers = {"#define A 1", "#define B 2"};
        nvrtcProgram program = nvrtcCreateProgram(source, "k.cu", headers, new String[] {"a.h", "b.h"});
        nvrtcAddNameExpression(program, "k");
        nvrtcCompileProgram(program, new String[] {"-DC=3", "-DD=4"});
        Rules.same("_Z1kPi", nvrtcGetLoweredName(program, "k"));
        Rules.owned(program);
        Rules.done();
    }
}
