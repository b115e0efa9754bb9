package calls;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

public class HiredisCall {
    @State(Scope.Thread)
    public static class Plain {
        static {
            org.bytedeco.javacpp.Loader.load(gen.hiredis.class);
        }

        @Benchmark
        public void call() {
            gen.hiredis.redisFree(null);
        }
    }

    @State(Scope.Thread)
    public static class Ours {

        @Benchmark
        public void call() {
            nativeports.hiredis.Hiredis.redisFree(null);
        }
    }
}
