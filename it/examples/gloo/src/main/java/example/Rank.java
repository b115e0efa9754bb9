package example;

import static nativeports.gloo.cpp.transport.tcp.Functions.CreateDevice;

import java.util.Arrays;
import nativeports.gloo.cpp.AllreduceOptions;
import nativeports.gloo.cpp.BarrierOptions;
import nativeports.gloo.cpp.Functions;
import nativeports.gloo.cpp.rendezvous.Context;
import nativeports.gloo.cpp.rendezvous.PrefixStore;
import nativeports.gloo.cpp.rendezvous.RedisStore;
import nativeports.gloo.cpp.transport.Device;
import org.bytedeco.javacpp.FloatPointer;

/** One process of the all-reduce. Its arguments are Redis's port, the run's name, its rank and the number of ranks. */
public final class Rank {
    private static final String HOST = "127.0.0.1";

    private Rank() {}

    public static void main(String[] args) {
        int rank = Integer.parseInt(args[2]);
        try (RedisStore redis = new RedisStore(HOST, Integer.parseInt(args[0]));
                PrefixStore store = new PrefixStore(args[1], redis);
                Device device = CreateDevice(HOST);
                Context context = new Context(rank, Integer.parseInt(args[3]))) {
            context.connectFullMesh(store, device);

            float share = rank + 1;
            float[] sums = sum(context, share, 10 * share, share * share);
            System.out.println("rank " + rank + " has " + Arrays.toString(sums));

            // No rank may hang up while another is still receiving.
            try (BarrierOptions everyone = new BarrierOptions(context)) {
                Functions.barrier(everyone);
            }
        }
    }

    private static float[] sum(Context context, float... numbers) {
        try (FloatPointer data = new FloatPointer(numbers);
                AllreduceOptions options = new AllreduceOptions(context)) {
            options.setOutput(data, numbers.length);
            options.setReduceFunction(Functions::sum_float);
            Functions.allreduce(options);

            float[] sums = new float[numbers.length];
            data.get(sums);
            return sums;
        }
    }
}
