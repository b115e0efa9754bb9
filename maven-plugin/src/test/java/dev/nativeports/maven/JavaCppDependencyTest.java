package dev.nativeports.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.Engine;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class JavaCppDependencyTest {
    @Test
    void projectsGetTheReleaseThatGeneratesTheirBindings() throws IOException {
        assertThat(Engine.JAVACPP_VERSION).isEqualTo(org.bytedeco.javacpp.Loader.getVersion());
    }
}
