import static nativeports.libz3.Libz3.*;

/** Solves an equation. */
class Job {
    public static void main(String[] args) throws Exception {
        var context = Z3_mk_context(Z3_mk_config());
        String script = "(declare-const x Int) (assert (and (> x 0) (= (* x x) 1764))) (check-sat) (get-value (x))";
        Check.equal("sat\n((x 42))\n", Z3_eval_smtlib2_string(context, script));
    }
}
