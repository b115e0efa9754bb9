package dev.nativeports.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistributionTest {
    @TempDir
    Path root;

    @Test
    void aNumberedReleaseNamesItselfAndItsFamilies() throws IOException {
        Distribution rocky = with("etc", "ID=\"rocky\"\nID_LIKE='rhel fedora'\nVERSION_ID=\"9.4\"\n");

        assertThat(rocky.numberedName()).contains("rocky-9.4");
        assertThat(rocky.families()).containsExactly("rocky", "rhel", "fedora");
    }

    @Test
    void aReleaseWithNoNumberGoesByItsCodeName() throws IOException {
        Distribution sid = with("etc", "VERSION_CODENAME=sid\nID=debian\n");

        assertThat(sid.name()).isEqualTo("debian-sid");
        assertThat(sid.numberedName()).isEmpty();
    }

    @Test
    void theVendorsFileGivesOnlyTheFamilies() throws IOException {
        Distribution arch = with("usr/lib", "ID=arch\n");

        assertThat(arch.families()).containsExactly("arch");
        assertThat(arch.name()).isEqualTo("unknown-unknown");
    }

    private Distribution with(String folder, String text) throws IOException {
        Trees.write(root.resolve(folder).resolve("os-release"), text);
        return new Distribution(new Machine(Map.of(), root));
    }
}
