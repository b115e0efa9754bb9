package dev.nativeports.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.testing.RecordingLog;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class HeartbeatTest {
    private final RecordingLog log = new RecordingLog();

    @Test
    void silenceIsBrokenWithTheLatestStepUntilTheEnd() throws InterruptedException {
        try (Heartbeat heartbeat = Heartbeat.start(log, false, Duration.ofMillis(1))) {
            heartbeat.progress("building zlib");
            while (log.lines().stream()
                            .filter(line -> line.matches("info: still working after \\d+ s: building zlib"))
                            .count()
                    < 2) {
                Thread.sleep(1);
            }
        }
        List<String> atTheEnd = log.lines();

        Thread.sleep(100);

        assertThat(log.lines()).isEqualTo(atTheEnd);
    }

    @Test
    void quickWorkGetsNoFurtherLine() {
        try (Heartbeat heartbeat = Heartbeat.start(log, true, Duration.ofMinutes(1))) {
            heartbeat.progress("one");
            heartbeat.info("two");
            heartbeat.warn("three");
            heartbeat.debug("four");
        }
        assertThat(log.lines()).containsExactly("progress: one", "info: two", "warn: three", "debug: four");
    }
}
