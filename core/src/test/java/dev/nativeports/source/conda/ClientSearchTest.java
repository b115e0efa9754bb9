package dev.nativeports.source.conda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientSearchTest {
    private final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path root;

    @BeforeEach
    void nameFolders() {
        for (String name :
                List.of("HOME", "USERPROFILE", "LOCALAPPDATA", "ProgramData", "PIXI_HOME", "CONDA", "PATH")) {
            environment.put(name, root.resolve(name).toString());
        }
    }

    private Path program(String path) throws IOException {
        Trees.write(root.resolve(path), "#!/bin/sh");
        Trees.permitRunning(root.resolve(path));
        return root.resolve(path);
    }

    private ClientSearch on(String system) {
        return new ClientSearch(new Machine(environment, root), Triplet.parse("x64-" + system));
    }

    @ParameterizedTest
    @CsvSource({
        "linux, HOME/.local/bin/micromamba, windows",
        "linux, HOME/miniforge3/bin/mamba, windows",
        "linux, HOME/.pixi/bin/pixi, windows",
        "linux, PIXI_HOME/bin/pixi, windows",
        "linux, CONDA/bin/conda, windows",
        "linux, opt/conda/bin/conda, osx",
        "linux, home/linuxbrew/.linuxbrew/bin/pixi, osx",
        "osx, usr/local/bin/micromamba, linux",
        "osx, opt/homebrew/bin/micromamba, linux",
        "osx, opt/homebrew/Caskroom/miniforge/base/bin/conda, linux",
        "osx, HOME/opt/anaconda3/bin/conda, linux",
        "windows, LOCALAPPDATA/micromamba/micromamba.exe, linux",
        "windows, USERPROFILE/.pixi/bin/pixi.exe, linux",
        "windows, USERPROFILE/miniforge3/Library/bin/mamba.exe, linux",
        "windows, ProgramData/miniconda3/Scripts/conda.exe, osx"
    })
    void eachSystemHasItsUsualPlaces(String system, String path, String other) throws IOException {
        Path program = program(path);

        assertThat(on(system).find()).contains(program);
        assertThat(on(other).find()).isEmpty();
    }

    @Test
    void theEnvironmentComesBeforeAUsualPlaceAndPixiLast() throws IOException {
        environment.put("CONDA_EXE", root.resolve("elsewhere/conda").toString());
        environment.put("PIXI_EXE", root.resolve("elsewhere/pixi").toString());
        environment.put("MAMBA_EXE", "no\0path");
        Trees.write(root.resolve("HOME/bin/micromamba"), "it may not be run");

        for (String better : List.of(
                "HOME/.pixi/bin/pixi",
                "HOME/miniconda3/bin/conda",
                "elsewhere/pixi",
                "PATH/pixi",
                "elsewhere/conda",
                "PATH/conda",
                "PATH/micromamba")) {
            Path program = program(better);
            assertThat(on("linux").find()).contains(program);
        }
    }

    @Test
    void aVariableChoosesByNameOrPathOrHidesAll() throws IOException {
        program("PATH/micromamba");
        Path pixi = program("HOME/.pixi/bin/pixi");

        for (String choice : List.of("pixi", pixi.toString())) {
            environment.put(ClientSearch.CHOICE, choice);
            assertThat(on("linux").find()).contains(pixi);
        }
        for (String choice : List.of("none", "conda", root.toString())) {
            environment.put(ClientSearch.CHOICE, choice);
            assertThat(on("linux").find()).isEmpty();
            assertThat(on("linux").isMisdirected()).isEqualTo(!choice.equals("none"));
            assertThat(on("linux").absence(false).failure())
                    .hasMessageContainingAll(ClientSearch.CHOICE + " is " + choice, "hint: unset");
        }
    }

    @Test
    void theNextBuildNoticesAClientThatWasInstalled() throws IOException {
        Machine machine = new Machine(environment, root);
        assertThat(new ClientSearch(machine, Triplet.parse("x64-linux")).find()).isEmpty();

        Path program = program("HOME/.local/bin/micromamba");

        assertThat(machine.watched().get(program)).isNotNull().isNotEqualTo(Machine.state(program));
        assertThat(machine.variablesRead()).contains("HOME", ClientSearch.CHOICE);
    }

    @ParameterizedTest
    @CsvSource({"linux, install.sh, brew", "osx, brew install micromamba, ps1", "windows, install.ps1, curl"})
    void theHintIsForThisSystem(String system, String command, String other) {
        assertThat(on(system).absence(true).failure())
                .hasMessageStartingWith("no conda client was found")
                .hasMessageContainingAll(command, "condaChannel")
                .hasMessageNotContaining(other);
    }

    @ParameterizedTest
    @CsvSource({"x64-linux", "arm64-linux", "x64-osx", "arm64-osx", "x64-windows"})
    void oneMicromambaIsPinnedForEachKindOfMachine(String host) {
        assertThat(PinnedMicromamba.Pins.ALL.hosts())
                .filteredOn(entry -> Triplet.parse(host).fits(entry.platform()))
                .singleElement()
                .satisfies(entry -> assertThat(entry.gist()).startsWith("micromamba "))
                .satisfies(entry -> assertThat(entry.packages())
                        .allMatch(one -> one.sha256().matches("[0-9a-f]{64}")));
    }
}
