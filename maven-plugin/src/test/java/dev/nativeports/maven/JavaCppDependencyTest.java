package dev.nativeports.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class JavaCppDependencyTest {
    @Test
    void projectsGetTheReleaseThatGeneratesTheirBindings() throws IOException {
        assertThat(JavaCppDependency.VERSION).isEqualTo(org.bytedeco.javacpp.Loader.getVersion());
    }
}
