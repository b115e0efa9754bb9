package dev.nativeports.project;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.compile.JniGenerator;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import nativeports.runtime.internal.Descriptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginVersionCheckTest {
    private static final String PLATFORM = "linux-x86_64";
    private static final String OTHER = "other.PortLoader";

    @TempDir
    Path folder;

    @Test
    void aJarOfAnotherVersionNeedsItsOwnRuntime() throws IOException {
        Path jar = jar("low", OTHER, "");

        assertThatThrownBy(() -> check("low", jar)).hasMessageContainingAll("is not on the class path", "build " + jar);
        assertThatCode(() -> check("low", jar, otherRuntime())).doesNotThrowAnyException();
    }

    @Test
    void twoDependenciesThatBuildOnEachOtherNeedOneVersion() throws IOException {
        Path upper = jar("upper", OTHER, "dependency.0=low");
        Path low = jar("low", ShippedRuntime.LOADER, "");

        assertThatThrownBy(() -> check("upper", upper, low, otherRuntime()))
                .hasMessageContaining("build " + upper + " again with this version of the plugin");
    }

    private Path jar(String port, String loader, String more) throws IOException {
        Trees.write(
                folder.resolve(port).resolve(Descriptor.folder(port, PLATFORM) + Descriptor.FILE),
                "formatVersion=1\nbuild=1\nloader=" + loader + "\n" + more);
        return folder.resolve(port);
    }

    private Path otherRuntime() throws IOException {
        Trees.write(folder.resolve("runtime/other/PortLoader.class"), "");
        return folder.resolve("runtime");
    }

    private static void check(String port, Path... classPath) throws IOException {
        try (URLClassLoader loader = JniGenerator.loader(List.of(classPath))) {
            new PluginVersionCheck(loader, PLATFORM).require(port, Descriptor.all(loader, port, PLATFORM), false);
        }
    }
}
