package dev.nativeports.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class JavaCppTest {
    @Test
    void projectsGetTheReleaseThatGeneratesTheirBindings() throws IOException {
        assertThat(JavaCpp.VERSION).isEqualTo(org.bytedeco.javacpp.Loader.getVersion());
    }
}
