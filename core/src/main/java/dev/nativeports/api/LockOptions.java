package dev.nativeports.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code lock} is to do.
 *
 * @param port the one port that may move; all may when it is absent
 * @param portIsElsewhere whether that port is only in other projects of the build, so that nothing here may move
 * @param platforms replaces the file's platforms, unless it is empty
 * @param pinLibraries whether to record the libraries too; when absent, whether the file does so now
 * @param checkOnly fails instead of making a change
 */
public record LockOptions(
        @Nullable String port,
        boolean portIsElsewhere,
        List<String> platforms,
        @Nullable Boolean pinLibraries,
        boolean checkOnly) {}
