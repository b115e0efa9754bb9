package calls;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

public class IbverbsCall {
    @State(Scope.Thread)
    public static class Plain {
        static {
            org.bytedeco.javacpp.Loader.load(gen.verbs.class);
        }

        @Benchmark
        public int call() {
            return gen.verbs.ibv_rate_to_mult(2);
        }
    }

    @State(Scope.Thread)
    public static class Ours {

        @Benchmark
        public int call() {
            return nativeports.ibverbs.Ibverbs.ibv_rate_to_mult(2);
        }
    }
}
