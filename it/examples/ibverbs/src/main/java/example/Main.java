package example;

import static nativeports.ibverbs.Ibverbs.*;

import nativeports.Errno;
import nativeports.NativePorts;
import org.bytedeco.javacpp.PointerPointer;

/** Lists the machine's RDMA devices. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.out.println("rdma-core " + NativePorts.version("ibverbs").orElse("of unknown version"));
        System.out.println("a 10 Gb/s link has " + ibv_rate_to_mult(IBV_RATE_10_GBPS) + " times the base rate");
        int[] count = {0};
        PointerPointer<?> devices = ibv_get_device_list(count);
        int error = Errno.get();
        System.out.println(count[0] + " RDMA devices" + (devices == null ? ", with errno " + error : ""));
        if (devices != null) {
            for (int i = 0; i < count[0]; i++) {
                System.out.println(
                        ibv_get_device_name(new ibv_device(devices.get(i))).getString());
            }
            ibv_free_device_list(devices);
        }
    }
}
