package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Project;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorIT {
    @TempDir
    Path folder;

    @Test
    void withNoPomItShowsTheToolsAndEveryCandidateOfEveryPort() throws IOException, InterruptedException {
        Project project = Project.empty(folder)
                .write("half/include/uv.h", "")
                .write("ports/broken/vcpkg.json", "{")
                .env("NCCL_ROOT", folder.resolve("nowhere").toString());

        String output = project.mvn(
                        "nativeports:doctor", "-Dnativeports.searchPaths=half", "-Dnativeports.overlayPorts=ports")
                .succeeds();

        assertThat(output)
                .containsPattern("C[+][+] +/\\S+: .*[0-9]")
                .containsPattern("apt-get +/usr/bin/apt-get: apt [0-9]")
                .containsPattern("broken: .*vcpkg.json")
                .containsPattern("preferred /usr .*version 3.1, implementation openmpi")
                .containsSubsequence(
                        "libuv>=1.26, dynamic",
                        "rejected  " + project.path("half") + " (searchPaths): it has ",
                        "preferred /usr (the system's folders): version 1.",
                        "conda:libuv")
                .containsSubsequence("nccl>=2.4.6", "nowhere (NCCL_ROOT): it does not exist", "a build stops here")
                .contains("clblas, ", "cuda, ", "gtest, ", "hip, ", "hiredis, ", "ibverbs, ", "opencl, ", "rccl, ");
    }

    @Test
    void inAProjectItShowsThatProjectsPortsAndCallsAnUnsupportedOneSo() throws IOException, InterruptedException {
        String output = Project.withPorts(folder, "nccl", "libuv")
                .mvn("nativeports:doctor", "-Dnativeports.triplet=x64-windows")
                .succeeds();

        assertThat(output).contains("nccl: unsupported", "libuv>=1.26, dynamic").doesNotContain("hiredis");
    }
}
