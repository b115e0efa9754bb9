package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Mavens;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.RedisServer;
import dev.nativeports.testing.Matrix;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The examples on each supported Maven and JDK. By default one example runs on each Maven that few other
 * tests use, with the JDKs taking turns;
 * {@code -Dit.matrix=full} runs every combination.
 */
class MavenMatrixIT {
    private static final List<String> MAVENS = List.of("3.8.7", "3.9.16", "3.10.2", "4.0.0-rc-6");
    private static final List<String> OF_OTHER_TESTS = List.of("3.8.7", "3.9.16");
    private static final List<Integer> JDKS = List.of(25, 17);
    private static final Map<String, String> EXPECTED = new TreeMap<>(Map.of(
            "libuv", "echo: hello from Java",
            "hiredis", "GET: 100% native",
            "ibverbs", "4 times the base rate",
            "gpu", "ncclGetVersion 2"));

    @TempDir
    Path folder;

    static List<Arguments> combinations() {
        List<Arguments> combinations = new ArrayList<>();
        for (String maven : MAVENS) {
            if (Matrix.isFull()) {
                JDKS.forEach(jdk ->
                        EXPECTED.keySet().forEach(example -> combinations.add(Arguments.of(maven, jdk, example))));
            } else {
                combinations.add(Arguments.of(maven, JDKS.get(MAVENS.indexOf(maven) % JDKS.size()), "libuv"));
            }
        }
        return combinations;
    }

    @ParameterizedTest(name = "{2} on Maven {0} and JDK {1}")
    @MethodSource("combinations")
    void anExampleBuildsAndRuns(String maven, int jdk, String example) throws Exception {
        Matrix.fullOnlyIf(OF_OTHER_TESTS.contains(maven));
        Project project = Project.copyOf("examples/" + example, folder)
                .maven(Mavens.home(maven))
                .jdk(Checkout.jdk(jdk));

        String log = project.mvn("-V", "verify", "-Dnativeports.acceptLicenses=nvidia-cuda")
                .succeeds();

        assertThat(log).contains("Apache Maven " + maven, "Java version: " + jdk);
        try (RedisServer redis = new RedisServer(folder)) {
            assertThat(project.java("--enable-native-access=ALL-UNNAMED", "example.Main", redis.port())
                            .succeeds())
                    .contains(EXPECTED.get(example))
                    .doesNotContain("WARNING");
        }
    }
}
