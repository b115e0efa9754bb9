package calls;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

public class LibuvCall {
    @State(Scope.Thread)
    public static class Plain {
        static {
            org.bytedeco.javacpp.Loader.load(gen.uv.class);
        }

        @Benchmark
        public int call() {
            return gen.uv.uv_version();
        }
    }

    @State(Scope.Thread)
    public static class Ours {

        @Benchmark
        public int call() {
            return nativeports.libuv.Libuv.uv_version();
        }
    }
}
