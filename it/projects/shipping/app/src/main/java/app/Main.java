package app;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import nativeports.NativePorts;
import nativeports.hiredis.Hiredis;
import nativeports.libuv.Libuv;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import timers.Timers;

public final class Main {
    private Main() {}

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            System.out.println(NativePorts.whyUnavailable(args[0]).orElse("available"));
            return;
        }
        // Each thread starts from another class, so that their initialisers meet.
        List<Callable<Object>> firstUses = List.of(
                () -> Timers.fireOnce(),
                () -> Libuv.uv_version_string().getString(),
                () -> new Libuv.uv_tcp_t().isNull(),
                () -> new Hiredis.redisReply().integer(7).integer(),
                () -> Hiredis.redisReaderCreate().err(),
                () -> NativePorts.isAvailable("hiredis"),
                () -> NativePorts.isAvailable("libuv")
                        ? new IntPointer(1).put(5).get()
                        : 0,
                () -> NativePorts.isAvailable("hiredis") ? new BytePointer("text").getString() : "");
        CyclicBarrier start = new CyclicBarrier(firstUses.size());
        ExecutorService pool = Executors.newCachedThreadPool();
        List<Future<Object>> results = firstUses.stream()
                .map(use -> pool.submit(() -> {
                    start.await();
                    return use.call();
                }))
                .toList();
        pool.shutdown();
        for (Future<Object> result : results) {
            System.out.print(result.get() + " ");
        }
        System.out.println(NativePorts.origin("libuv").orElseThrow());
    }
}
