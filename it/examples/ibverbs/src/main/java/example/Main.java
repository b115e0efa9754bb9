package example;

import static nativeports.ibverbs.IbverbsApi.*;

import nativeports.NativeException;
import nativeports.NativePorts;
import nativeports.ibverbs.Ibverbs.ibv_device;

/** Lists the machine's RDMA devices. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.out.println("rdma-core " + NativePorts.version("ibverbs").orElse("of unknown version"));
        System.out.println("a 10 Gb/s link has " + ibv_rate_to_mult(IBV_RATE_10_GBPS) + " times the base rate");
        try {
            var devices = ibv_get_device_list();
            System.out.println(devices.num_devices() + " RDMA devices");
            for (int i = 0; i < devices.num_devices(); i++) {
                System.out.println(
                        ibv_get_device_name(new ibv_device(devices.result().get(i))));
            }
            ibv_free_device_list(devices.result());
        } catch (NativeException e) {
            System.out.println("0 RDMA devices: " + e.getMessage());
        }
    }
}
