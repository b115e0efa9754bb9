import nativeports.libmuparser_dev.cpp.*;
import org.bytedeco.javacpp.DoublePointer;

/** Evaluates a formula with a variable and a function of the program's own. */
class Job {
    public static void main(String[] args) throws Exception {
        try (DoublePointer x = new DoublePointer(1);
                Parser parser = new Parser()) {
            parser.DefineVar("x", x);
            parser.DefineFun("twice", value -> 2 * value);
            parser.SetExpr("twice(x) * _pi + min(10, x)");
            for (int value = 0; value < 3; value++) {
                x.put(value);
                Check.near(2 * value * Math.PI + value, parser.Eval(), 1e-9);
            }
        }
    }
}
