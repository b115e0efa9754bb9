package dev.nativeports.resolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.platform.Triplet;
import dev.nativeports.port.manifest.PlatformExpression;
import dev.nativeports.port.manifest.Scheme;
import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded property tests of version order, platform expressions and selection. */
class PropertiesTest {
    private static final List<String> NAMES = List.of("linux", "x64", "static", "native");

    private final Random random = new Random(20261225);

    @Test
    void versionsFollowTheKnownOrder() {
        List<SchemedVersion> ascending = Stream.of(
                        "0.9",
                        "1-rc",
                        "1",
                        "1#1",
                        "1#10",
                        "1.0",
                        "1.0.0-2",
                        "1.0.0-10",
                        "1.0.0-alpha",
                        "1.0.0-alpha.1",
                        "1.0.0-alpha.beta",
                        "1.0.0-beta.2",
                        "1.0.0-beta.11",
                        "1.0.0",
                        "1.9",
                        "1.10",
                        "18446744073709551615")
                .map(text ->
                        new SchemedVersion(Scheme.RELAXED, Version.parse(text).orElseThrow()))
                .toList();
        for (int i = 0; i < ascending.size(); i++) {
            for (int j = 0; j < ascending.size(); j++) {
                assertThat(Integer.signum(
                                ascending.get(i).compare(ascending.get(j)).orElseThrow()))
                        .isEqualTo(Integer.compare(i, j));
            }
        }
        assertThat(List.of("", "01", "1.", "1..2", "v1", "1-", "1-01", "1+", "1#2", "18446744073709551616", "1 "))
                .noneMatch(Scheme.RELAXED::accepts);
        assertThat(List.of("2021-1-01", "2021-01-01.", "2021-01-01.01", "2021-01-01-x"))
                .noneMatch(Scheme.DATE::accepts);
    }

    @Test
    void versionOrderIsAntisymmetricAndTransitive() {
        int ordered = 0;
        for (int round = 0; round < 20_000; round++) {
            SchemedVersion a = version();
            SchemedVersion b = version();
            SchemedVersion c = version();
            OptionalInt ab = a.compare(b);
            assertThat(a.compare(a)).hasValue(0);
            assertThat(b.compare(a).stream()
                            .map(order -> -Integer.signum(order))
                            .findAny())
                    .isEqualTo(ab.stream().map(Integer::signum).findAny());
            if (ab.orElse(1) <= 0 && b.compare(c).orElse(1) <= 0) {
                assertThat(a.compare(c).orElseThrow()).as("%s %s %s", a, b, c).isNotPositive();
                ordered++;
            }
        }
        assertThat(ordered).isGreaterThan(200);
    }

    @Test
    void anExpressionMeansWhatItsTreeMeans() {
        for (int round = 0; round < 2_000; round++) {
            Set<String> truths =
                    NAMES.stream().filter(name -> random.nextBoolean()).collect(Collectors.toSet());
            Written written = list(truths, 3);
            assertThat(PlatformExpression.parse(written.text()).holds(truths::contains))
                    .as("%s on %s", written.text(), truths)
                    .isEqualTo(written.value());
        }
    }

    @Test
    void mutatedExpressionsAndVersionsGiveAResultOrAClearError() {
        for (int round = 0; round < 5_000; round++) {
            String expression = mutate(list(Set.of(), 2).text());
            try {
                PlatformExpression.parse(expression).holds(name -> true);
            } catch (IllegalArgumentException e) {
                assertThat(e).hasMessageStartingWith("at character ");
            }
            SchemedVersion valid = version();
            Version.parse(mutate(valid.toString()))
                    .filter(version -> valid.scheme().accepts(version.text()))
                    .map(version -> new SchemedVersion(valid.scheme(), version))
                    .ifPresent(version -> assertThat(version.compare(valid).isPresent())
                            .isEqualTo(valid.compare(version).isPresent()));
        }
        assertThatThrownBy(() -> PlatformExpression.parse("(".repeat(100_000))).hasMessageContaining("nested");
        assertThat(Scheme.RELAXED.accepts("1" + ".1".repeat(100_000))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a & b | c",
                "a | b and c",
                "a && b",
                "a || b",
                "a or b",
                "!!a",
                "(a",
                "a)",
                "a,",
                "Linux",
                "a b"
            })
    void whatVcpkgRefusesIsRefused(String expression) {
        assertThatThrownBy(() -> PlatformExpression.parse(expression)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void thePlanDoesNotDependOnTheOrderOfInputs(@TempDir Path folder) throws IOException {
        Set<List<String>> plans = new HashSet<>();
        for (int graph = 0; graph < 25; graph++) {
            long seed = random.nextLong();
            List<String> first = planOf(new Workspace(folder), new Random(seed));
            for (int shuffle = 0; shuffle < 3; shuffle++) {
                assertThat(planOf(new Workspace(folder), new Random(seed)))
                        .as("seed %s", seed)
                        .isEqualTo(first);
            }
            plans.add(first);
        }
        assertThat(plans).hasSizeGreaterThan(20);
    }

    /** {@code shape} decides the graph, and the test's own generator the order in which it is written. */
    private List<String> planOf(Workspace project, Random shape) throws IOException {
        List<String> baselines = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (int port = 0; port < 6; port++) {
            int baseline = 1 + shape.nextInt(2);
            for (int version = 1; version <= 3; version++) {
                (version == baseline ? baselines : others)
                        .add(
                                "{'name': 'p%d', 'version': '%d', 'dependencies': %s, 'default-features': ['%s'], 'features': {'x': {'description': '', 'dependencies': %s}, 'y': {'description': '', 'dependencies': %s}}}"
                                        .formatted(
                                                port,
                                                version,
                                                edges(shape, port + 1),
                                                shape.nextBoolean() ? "x" : "y",
                                                edges(shape, port + 1),
                                                edges(shape, port + 1)));
            }
        }
        Collections.shuffle(others, random);
        project.defaultRegistry(
                Stream.concat(baselines.stream(), others.stream()).toArray(String[]::new));
        project.triplet = Triplet.parse("arm64-osx");
        return project.write("vcpkg.json", "{'dependencies': " + edges(shape, 0) + "}")
                .plan();
    }

    private String edges(Random shape, int from) {
        List<String> edges = new ArrayList<>();
        for (int count = from == 0 ? 4 : shape.nextInt(3); count > 0 && from < 6; count--) {
            edges.add("{'name': 'p%d', 'version>=': '%d', 'default-features': %b, 'host': %b, 'features': %s}"
                    .formatted(
                            from + shape.nextInt(6 - from),
                            1 + shape.nextInt(3),
                            shape.nextInt(3) == 0,
                            shape.nextInt(5) == 0,
                            shape.nextInt(3) == 0 ? "['x']" : "[]"));
        }
        Collections.shuffle(edges, random);
        return edges.toString();
    }

    private record Written(String text, boolean value) {}

    private Written list(Set<String> truths, int depth) {
        List<String> groups = new ArrayList<>();
        boolean any = false;
        for (int count = 1 + random.nextInt(2); count > 0; count--) {
            boolean all = random.nextBoolean();
            boolean value = all;
            List<String> terms = new ArrayList<>();
            for (int term = 1 + random.nextInt(3); term > 0; term--) {
                String name = pick(NAMES);
                Written inner = depth > 0 && random.nextInt(4) == 0 ? list(truths, depth - 1) : null;
                String sign = pick(List.of("", "", "!", "not "));
                boolean holds = (inner == null ? truths.contains(name) : inner.value()) == sign.isEmpty();
                terms.add(sign + (inner == null ? name : "(" + inner.text() + ")"));
                value = all ? value && holds : value || holds;
            }
            groups.add(String.join(all ? pick(List.of("&", " & ", " and ")) : pick(List.of("|", " | ")), terms));
            any |= value;
        }
        return new Written(String.join(", ", groups), any);
    }

    private SchemedVersion version() {
        Scheme scheme = pick(List.of(Scheme.values()));
        List<String> numbers = List.of("0", "1", "2", "10");
        String suffix = pick(List.of("", "", "-1", "-a", "-a.1", "-a.b", "+7"));
        String text = switch (scheme) {
            case RELAXED -> pick(numbers) + ("." + pick(numbers)).repeat(random.nextInt(3)) + suffix;
            case SEMVER -> pick(numbers) + "." + pick(numbers) + "." + pick(numbers) + suffix;
            case DATE -> "2021-0" + (1 + random.nextInt(2)) + "-01" + ("." + pick(numbers)).repeat(random.nextInt(3));
            case STRING -> pick(List.of("apple", "1"));
        };
        assertThat(scheme.accepts(text)).as(text).isTrue();
        return new SchemedVersion(scheme, new Version(text, random.nextInt(2)));
    }

    private String mutate(String text) {
        int at = random.nextInt(text.length());
        return text.substring(0, at)
                + pick(List.of("", "(", ")", "&", "|", "!", ",", ".", "-", "+", "#", "é", "9".repeat(25)))
                + text.substring(at + random.nextInt(2));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
