import static nativeports.swi_prolog.SwiProlog.*;

import org.bytedeco.javacpp.PointerPointer;

/** Solves a constraint with a library that is written in Prolog. */
class Job {
    public static void main(String[] args) throws Exception {
        Check.equal(1, PL_initialise(3, new PointerPointer<>("job", "-q", "--no-signals")));
        long load = PL_new_term_ref();
        long goal = PL_new_term_ref();
        PL_chars_to_term("use_module(library(clpfd))", load);
        PL_call(load, null);
        PL_chars_to_term("(X * X #= 1764, X #> 0, X == 42)", goal);
        Check.equal(1, PL_call(goal, null));
    }
}
