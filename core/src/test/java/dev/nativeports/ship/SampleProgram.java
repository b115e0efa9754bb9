package dev.nativeports.ship;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import nativeports.NativePorts;

/** A user's program, run in a JVM of its own, with bindings written as the generated ones are. */
public final class SampleProgram {
    static final String BUILD = "sample";

    private SampleProgram() {}

    static final class Alpha {
        static {
            Consumer<String> load = file -> System.load(file);
            try {
                // The package's name is not known when this is compiled.
                Class.forName(System.getProperty("sample.binding"))
                        .getConstructors()[0]
                        .newInstance(Alpha.class, "alpha", BUILD, "any", load);
            } catch (ReflectiveOperationException e) {
                throw e.getCause() instanceof Error error ? error : new AssertionError(e);
            }
        }

        private Alpha() {}

        static native int value();
    }

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "call" -> System.out.println("value " + Alpha.value());
            case "wait" -> {
                main(new String[] {"call"});
                System.in.read();
            }
            case "threads" -> race();
            case "loaders" -> inTwoLoaders();
            case "interrupted" -> {
                Thread.currentThread().interrupt();
                System.out.println("value " + Alpha.value() + " interrupted " + Thread.interrupted());
            }
            default -> describe(arguments[0]);
        }
    }

    private static void describe(String port) {
        System.out.println("available " + NativePorts.isAvailable(port));
        System.out.println("why " + NativePorts.whyUnavailable(port).orElse("-"));
        System.out.println("version " + NativePorts.version(port).orElse("-"));
        System.out.println("built " + NativePorts.buildVersion(port).orElse("-"));
        System.out.println("origin " + NativePorts.origin(port).orElse("-"));
        System.out.println("libraries " + NativePorts.libraries(port));
        System.out.println("definitions " + NativePorts.definitions(port));
        System.out.println("capabilities " + NativePorts.capabilities(port));
        if (port.equals("alpha") && NativePorts.isAvailable(port)) {
            System.out.println("value " + Alpha.value());
        }
    }

    private static void race() throws Exception {
        CyclicBarrier start = new CyclicBarrier(8);
        ExecutorService pool = Executors.newFixedThreadPool(8);
        List<Future<Integer>> results = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            boolean asks = i % 2 == 0;
            results.add(pool.submit(() -> {
                start.await();
                return asks && !NativePorts.isAvailable("alpha") ? 0 : Alpha.value();
            }));
        }
        pool.shutdown();
        int sum = 0;
        for (Future<Integer> result : results) {
            sum += result.get();
        }
        System.out.println("sum " + sum);
    }

    private static void inTwoLoaders() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String item : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(Path.of(item).toUri().toURL());
        }
        if (System.getProperty("sample.other") != null) {
            classPath.set(0, Path.of(System.getProperty("sample.other")).toUri().toURL());
        }
        main(new String[] {"call"});
        try (URLClassLoader second =
                new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            second.loadClass(SampleProgram.class.getName())
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) new String[] {"call"});
        }
    }
}
