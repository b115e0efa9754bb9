package example;

import static nativeports.ibverbs.Ibverbs.*;

import nativeports.NativePorts;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerPointer;

/** Lists the machine's RDMA devices. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.out.println("rdma-core " + NativePorts.version("ibverbs").orElse("of unknown version"));
        System.out.println("a 10 Gb/s link has " + ibv_rate_to_mult(IBV_RATE_10_GBPS) + " times the base rate");
        try (IntPointer count = new IntPointer(1).put(0)) {
            PointerPointer<?> devices = ibv_get_device_list(count);
            System.out.println(count.get() + " RDMA devices");
            if (devices != null) {
                for (int i = 0; i < count.get(); i++) {
                    System.out.println(
                            ibv_get_device_name(new ibv_device(devices.get(i))).getString());
                }
                ibv_free_device_list(devices);
            }
        }
    }
}
