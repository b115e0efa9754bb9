package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which ports {@code it/test-ports} chooses and what it reports, in a small checkout whose Maven only prints the goal's lines. */
class PortsCommandIT {
    private Project checkout;

    @BeforeEach
    void makeCheckout(@TempDir Path folder) throws Exception {
        checkout = Project.empty(folder)
                .env("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"))
                .write("it/test-ports", Files.readString(Checkout.ROOT.resolve("it/test-ports")))
                .write("it/check-rules", "#!/bin/sh\n[ $1 != unruly ]\n")
                .write("pom.xml", "")
                .write("bin/mvn", """
                        #!/bin/sh
                        port=$(echo "$*" | sed -n 's/.*nativeports.port=\\([a-z]*\\).*/\\1/p')
                        case $port in
                            slow) sleep 60 ;;
                            broken) echo "[INFO] broken from apt: FAILED: why"; echo "[ERROR] the evidence"; exit 1 ;;
                            absent) echo "[INFO] absent from system: not run: it is not here"
                                echo "[INFO] absent from apt: FAILED: why"; echo "[ERROR] could not find libabsent-dev with apt"; exit 1 ;;
                            ?*) echo "[INFO] $port from conda: passed: 1"; echo "[INFO] BUILD SUCCESS" ;;
                        esac
                        """);
        checkout.shell("chmod +x bin/mvn it/check-rules && git init -q").succeeds();
        commit("good", "{}");
    }

    @Test
    void itTakesEveryPortAndFeatureAndResumesWithThoseThatDidNotPass() throws Exception {
        commit("broken", "{}");
        commit("unruly", "{}");
        commit("absent", "{\"urls\": []}");
        checkout.write("ports/good/vcpkg.json", "{\n  \"features\": {\n    \"more\": {\n    }\n  }\n}\n");

        assertThat(testPorts().fails())
                .contains(
                        "Testing absent from system,conda,apt ...", "Testing good from system,conda,apt,archive,build")
                .containsPattern("(?m)^broken +- +- +FAILED ")
                .containsPattern("(?m)^good\\[more] +- +passed ")
                .contains("[ERROR] the evidence", "absent from system: not run: it is not here")
                .contains("no source could be run here: absent\n", "FAILED: broken unruly.");
        assertThat(testPorts("--resume").fails())
                .contains("Testing broken")
                .doesNotContain("Testing good")
                .containsPattern("(?m)^good +- +passed .* earlier$");
        assertThat(testPorts("godo").fails()).contains("There is no port 'godo'");
    }

    @Test
    void changedPortsGoNewestFirstUntilTheTimeIsUpAndTheRestAreNamed() throws Exception {
        for (String port : List.of("older", "slow", "newest")) {
            commit(port, "{}");
        }

        assertThat(testPorts("--changed=3", "--seconds=4").succeeds())
                .containsPattern("(?m)^newest +- +passed ")
                .contains("They are left to: it/test-ports slow older\n")
                .doesNotContain("good");
    }

    private void commit(String port, String portfile) throws Exception {
        checkout.write("ports/" + port + "/vcpkg.json", "{}")
                .write("ports/" + port + "/portfile.json", portfile)
                .shell("git add ports; git -c user.name=test -c user.email=test@example.invalid commit -qm change")
                .succeeds();
    }

    private Run testPorts(String... arguments) throws IOException {
        return checkout.run(Stream.concat(Stream.of("bash", "it/test-ports"), Stream.of(arguments))
                .toList());
    }
}
