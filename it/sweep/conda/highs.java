import static nativeports.highs.Highs.*;

import org.bytedeco.javacpp.Pointer;

/** Solves a linear program. */
class Job {
    public static void main(String[] args) throws Exception {
        Pointer solver = Highs_create();
        Highs_setBoolOptionValue(solver, "output_flag", 0);
        Highs_addCol(solver, -3, 0, 3, 0, (int[]) null, (double[]) null);
        Highs_addCol(solver, -2, 0, 10, 0, (int[]) null, (double[]) null);
        Highs_addRow(solver, 0, 4, 2, new int[] {0, 1}, new double[] {1, 1});
        Check.equal(kHighsStatusOk, Highs_run(solver));
        Check.near(-11, Highs_getObjectiveValue(solver), 1e-9);
    }
}
