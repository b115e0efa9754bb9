package dev.nativeports.it.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.PluginGoals;
import java.nio.file.Files;

class ReleasedGoalsIT {
    @EachRelease
    void everyGoalPhaseParameterAndPropertyRemains(Release release) throws Exception {
        assertThat(Files.readAllLines(release.recorded("goals.txt")))
                .isNotEmpty()
                .isSubsetOf(PluginGoals.lines());
    }
}
