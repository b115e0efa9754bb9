package nativeports.runtime.internal.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Paths;
import nativeports.Errno;
import org.junit.jupiter.api.Test;

class ErrorCodesTest {
    @Test
    void errnoIsZeroAndNeedsNoNativeCodeBeforeAnyPortIsLoaded() {
        assertThat(Errno.get()).isZero();
        assertThat(Errno.lastError()).isZero();
    }

    @Test
    void errnoNamesAReleasedJarWhoseCallsItCannotSee() throws Exception {
        URL jar = Paths.get("../it/releases/2/recorded/abacus.jar").toUri().toURL();
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader application = new URLClassLoader(new URL[] {jar}, own)) {
            Thread.currentThread().setContextClassLoader(application);

            assertThatThrownBy(Errno::get).hasMessageContainingAll("abacus.jar", "build that jar again");
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }
}
