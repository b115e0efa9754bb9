package dev.nativeports.api;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/** Has a collection leave the heap little larger than what is in use. By default it may leave three times that, which garbage then fills. */
final class TightHeap implements AutoCloseable {
    /** The second is what an earlier module of the build leaves. */
    private static final Set<VMOption.Origin> UNCHOSEN = Set.of(VMOption.Origin.DEFAULT, VMOption.Origin.MANAGEMENT);

    private final Deque<VMOption> changed = new ArrayDeque<>();
    private boolean begun;

    /** The user's own settings stay. */
    void begin() {
        if (begun) {
            return;
        }
        begun = true;
        try {
            set("MinHeapFreeRatio", "10");
            set("MaxHeapFreeRatio", "30");
        } catch (IllegalArgumentException | LinkageError e) {
            // This JVM has no such options, or they would contradict the user's.
        }
    }

    private void set(String name, String value) {
        HotSpotDiagnosticMXBean options = options();
        VMOption option = options == null ? null : options.getVMOption(name);
        if (option != null && UNCHOSEN.contains(option.getOrigin())) {
            options().setVMOption(name, value);
            changed.push(option);
        }
    }

    @Override
    public void close() {
        try {
            changed.forEach(option -> options().setVMOption(option.getName(), option.getValue()));
        } catch (IllegalArgumentException e) {
            // Another module that is being built has changed them too, and they only stay tight.
        }
    }

    private static HotSpotDiagnosticMXBean options() {
        return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    }
}
