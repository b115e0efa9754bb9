package dev.nativeports.goal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.store.Trees;
import dev.nativeports.testing.RecordingLog;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CacheGoalTest {
    @ParameterizedTest
    @CsvSource({"0,0", "7B,7", "500M,524288000", "1.5 GiB,1610612736", "2kb,2048"})
    void readsSizes(String text, long bytes) {
        assertThat(CacheGoal.bytes(text)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({"0,0", "12h,12", "30,720", "30d,720", "2 weeks,336"})
    void readsAges(String text, long hours) {
        assertThat(CacheGoal.age(text)).hasHours(hours);
    }

    @ParameterizedTest
    @ValueSource(strings = {"5", "-1G", "lots", "5X", ""})
    void aBadSizeRemovesNothing(String text, @TempDir Path root) throws IOException {
        Path memo = root.resolve("builds-v1/0123456789abcdef");
        Trees.write(memo, "more than five bytes");
        assertThatThrownBy(() -> new CacheGoal(root, new RecordingLog()).run(false, "0", text))
                .hasMessageContaining("in maxSize is not a size");
        assertThat(memo).exists();
    }

    @Test
    void monthsAndMinutesAreNotGuessedAt() {
        assertThatThrownBy(() -> CacheGoal.age("3m")).hasMessageContaining("'3m' in maxAge is not an age");
    }

    @Test
    void showsSizesByBucketAndMakesNoFolder(@TempDir Path folder) throws IOException {
        RecordingLog log = new RecordingLog();
        Path root = folder.resolve("cache");
        new CacheGoal(root, log).run(true, "1d", null);
        assertThat(root).doesNotExist();
        Trees.write(root.resolve("builds-v1/0123456789abcdef"), new byte[1536]);
        new CacheGoal(root, log).run(false, null, null);
        assertThat(log.lines())
                .endsWith(
                        "info: the cache in " + root + " holds 1 entry, 1.5 KiB",
                        "info:   builds-v1                   1.5 KiB  1 entry");
    }
}
