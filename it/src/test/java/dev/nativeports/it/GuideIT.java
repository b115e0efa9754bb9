package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.ManualPage;
import dev.nativeports.it.harness.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/guide.md as a reader would. */
class GuideIT {
    @Test
    void everyStepGivesWhatTheGuideShows(@TempDir Path folder) throws Exception {
        assertThat(ManualPage.follow("docs/guide.md", Project.empty(folder))).isEqualTo(4);
    }
}
