package calls;

import org.bytedeco.javacpp.IntPointer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

public class NcclCall {
    @State(Scope.Thread)
    public static class Plain {
        static {
            org.bytedeco.javacpp.Loader.load(gen.nccl.class);
        }

        private final IntPointer version = new IntPointer(1);

        @Benchmark
        public int call() {
            return gen.nccl.ncclGetVersion(version);
        }
    }

    @State(Scope.Thread)
    public static class Ours {
        private final IntPointer version = new IntPointer(1);

        @Benchmark
        public int call() {
            return nativeports.nccl.Nccl.ncclGetVersion(version);
        }
    }
}
