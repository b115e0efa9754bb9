import static nativeports.fftw3.Fftw3Api.*;

import nativeports.fftw3.Fftw3;
import nativeports.fftw3.Fftw3.*;
import org.bytedeco.javacpp.DoublePointer;

public class Fftw3Rules {
    public static void main(String[] args) {
        try (DoublePointer data = new DoublePointer(128)) {
            Rules.same(null, Fftw3.fftw_plan_dft_1d(64, data, data, FFTW_FORWARD, FFTW_WISDOM_ONLY));
            Rules.fails("fftw_plan_dft_1d", 0, null, null, () -> fftw_plan_dft_1d(64, data, data, FFTW_FORWARD, FFTW_WISDOM_ONLY));
            try (fftw_plan plan = fftw_plan_dft_1d(64, data, data, FFTW_FORWARD, FFTW_MEASURE)) {
                double[] add = {0}, multiply = {0}, fused = {0};
                Fftw3.fftw_flops(plan, add, multiply, fused);
                Rules.same(add[0], fftw_flops(plan).add());
                Rules.same(true, fftw_sprint_plan(plan).startsWith("("));
            }
            String wisdom = fftw_export_wisdom_to_string();
            fftw_forget_wisdom();
            fftw_import_wisdom_from_string(wisdom);
            Rules.owned(fftw_plan_dft_1d(64, data, data, FFTW_FORWARD, FFTW_WISDOM_ONLY));
        }
        int code = Fftw3.fftw_import_wisdom_from_string("folly");
        Rules.fails("fftw_import_wisdom_from_string", code, null, null, () -> fftw_import_wisdom_from_string("folly"));
        Rules.owned(fftw_malloc(8));
        Rules.done();
    }
}
