package dev.nativeports.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DpkgDatabaseTest {
    @TempDir
    Path root;

    @Test
    void aFileLeadsToThePackageOfItsArchitecture() throws IOException {
        Trees.write(root.resolve("var/lib/dpkg/status"), """
                Package: liba1
                Status: deinstall ok config-files
                Architecture: i386
                Version: 1-1

                Package: liba1
                Status: install ok installed
                Architecture: amd64
                Version: 2-1
                """);
        Trees.write(root.resolve("var/lib/dpkg/info/liba1:amd64.list"), "/lib/liba.so.1\n");
        DpkgDatabase dpkg = new DpkgDatabase(new Machine(Map.of(), root));
        DpkgDatabase.Entry entry = new DpkgDatabase.Entry("liba1", "2-1", "amd64");

        assertThat(dpkg.installed()).containsExactly(entry);
        assertThat(dpkg.owner(root.resolve("usr/lib/liba.so.1"))).contains(entry);
        assertThat(dpkg.files(entry)).containsExactly(root.resolve("lib/liba.so.1"));
    }

    @Test
    void aMachineWithoutDpkgHasNoPackages() {
        DpkgDatabase dpkg = new DpkgDatabase(new Machine(Map.of(), root));

        assertThat(dpkg.exists()).isFalse();
        assertThat(dpkg.installed()).isEmpty();
    }
}
