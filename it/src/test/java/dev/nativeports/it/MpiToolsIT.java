package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import dev.nativeports.testing.Matrix;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** MPI's programs, from a fallback and from the system, in folders with spaces. */
class MpiToolsIT {
    private static final String BUILD_AND_RUN = """
            mpicc ranks.c -o in-c; mpicxx -x c++ ranks.c -o in-cxx; mpifort ranks.f90 -o in-fortran
            rm -rf build; cmake -S . -B build -DCMAKE_FIND_PACKAGE_PREFER_CONFIG=ON; cmake --build build; cat build/tools
            mpiexec -n 2 ./in-c C; mpiexec -n 2 ./in-cxx C++; mpiexec -n 2 ./in-fortran Fortran; mpiexec -n 2 build/in-fortran CMake
            """;
    private static final String[] ANSWERS = {
        "C has 2 ranks", "C++ has 2 ranks", "Fortran has 2 ranks", "CMake has 2 ranks"
    };

    @TempDir
    Path temporary;

    private static Project onAnyMachine(Project project) {
        return project.env("OMPI_ALLOW_RUN_AS_ROOT", "1")
                .env("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1")
                .env("OMPI_MCA_rmaps_base_oversubscribe", "1")
                .env("OMPI_MCA_btl", "self,vader");
    }

    @ParameterizedTest
    @CsvSource({"openmpi, conda", "mpich, conda", "openmpi, system", "mpich, system"})
    @NeedsConda
    void theExampleRunsFourJvms(String implementation, String source) throws Exception {
        Matrix.fullOnlyIf(implementation.equals("mpich") != source.equals("conda"));
        Project project = onAnyMachine(Project.copyOf("examples/mpi", temporary.resolve("my app")));

        String output = project.mvn(
                        "package",
                        "exec:exec",
                        "-Dnativeports.ports=mpi[" + implementation + "]",
                        "-Dnativeports.sources=" + source)
                .succeeds();

        assertThat(output).containsOnlyOnce("JVMs agree").contains("4 JVMs agree that pi is 3.1415927");
    }

    @Test
    void theSystemsToolsAreThoseOfTheChosenImplementation() throws Exception {
        Project project = onAnyMachine(Project.copyOf("projects/ranks", temporary.resolve("my app")));
        project.mvn("nativeports:install", "-Dnativeports.ports=mpi[mpich]", "-Dnativeports.sources=system")
                .succeeds();

        assertThat(project.shell(". target/nativeports/env.sh\n" + BUILD_AND_RUN)
                        .succeeds())
                .contains(ANSWERS)
                .contains("/usr/bin/mpicc.mpich\n/usr/bin/mpiexec.mpich\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"openmpi", "mpich"})
    @NeedsConda
    void aFallbacksToolsWorkInTheCacheAndInAnExportThatWasMoved(String implementation) throws Exception {
        Matrix.fullOnlyIf(implementation.equals("mpich"));
        Path cache = temporary.resolve("my cache");
        Project project = onAnyMachine(Project.copyOf("projects/ranks", temporary.resolve("my app")))
                .cache(cache);
        project.mvn(
                        "nativeports:install",
                        "nativeports:export",
                        "-Dnativeports.ports=mpi[" + implementation + "]",
                        "-Dnativeports.sources=conda",
                        "-Dnativeports.exportTo=first place")
                .succeeds();
        project.write("script", BUILD_AND_RUN);

        assertThat(project.shell(". target/nativeports/env.sh; sh -e script").succeeds())
                .contains(ANSWERS)
                .contains(cache + "/packages-v1/");

        assertThat(project.shell("""
                                rm -rf "$cache" target; mv 'first place' 'second place'
                                if grep -rl 'my cache' 'second place'; then exit 1; fi
                                'second place/bin/nativeports-env' sh -ec '. ./script; ./in-c Alone'
                                """).succeeds()).contains(ANSWERS).contains("Alone has 1 ranks", "second place/");
    }
}
