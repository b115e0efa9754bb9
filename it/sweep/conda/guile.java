import static nativeports.guile.Guile.*;

/** Evaluates Scheme that needs modules from the standard library. */
class Job {
    public static void main(String[] args) throws Exception {
        scm_init_guile();
        var value = scm_c_eval_string(
                "(begin (use-modules (srfi srfi-1) (ice-9 match)) (match (iota 5) ((a . rest) (fold + 32 rest))))");
        Check.equal(42, scm_to_int32(value));
    }
}
