package dev.nativeports.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

class TightHeapTest {
    @Test
    void theHeapIsTightOnlyUntilTheWorkEndsAndForEachWork() {
        int usual = mostFree();

        for (int work = 0; work < 2; work++) {
            try (TightHeap heap = new TightHeap()) {
                heap.begin();
                assertThat(mostFree()).isLessThan(usual);
            }
            assertThat(mostFree()).isEqualTo(usual);
        }
    }

    private static int mostFree() {
        return Integer.parseInt(ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("MaxHeapFreeRatio")
                .getValue());
    }
}
