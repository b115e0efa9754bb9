package dev.nativeports.packaging;

import static dev.nativeports.testing.FakeFallback.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.Application;
import dev.nativeports.api.Engine;
import dev.nativeports.api.Options;
import dev.nativeports.api.PackageOptions;
import dev.nativeports.api.PortRequest;
import dev.nativeports.format.debian.DebianVersion;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Patch;
import dev.nativeports.net.Download;
import dev.nativeports.packaging.spec.PackageSettings;
import dev.nativeports.process.Command;
import dev.nativeports.process.Machine;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FakeFallback;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.SourcePort;
import dev.nativeports.testing.TestBuild;
import dev.nativeports.testing.TestHost;
import dev.nativeports.testing.Zips;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real dpkg and rpm judge the order of versions. */
@NotQuick("it needs rpm")
class PatchedPackagesTest {
    @TempDir
    Path root;

    private Machine machine = Machine.real();

    private static boolean dpkgSays(String left, String relation, String right) {
        return Fixtures.commands()
                .run(Command.of("dpkg", "--compare-versions", left, relation, right))
                .ok();
    }

    private static boolean rpmSaysAbove(String left, String right) {
        return run("rpm", "--eval", "%{lua:print(rpm.ver('" + left + "') > rpm.ver('" + right + "'))}")
                .strip()
                .equals("true");
    }

    private static String field(Path deb, String name) {
        return run("dpkg-deb", "--field", deb.toString(), name).strip();
    }

    private String query(Path rpm, String... options) {
        List<String> command = new ArrayList<>(List.of("rpm", "--dbpath", root + "/db", "-qp", rpm.toString()));
        command.addAll(List.of(options));
        return run(command.toArray(String[]::new)).strip();
    }

    private static InstalledPort patched(InstalledPort port, Download... downloads) {
        Installation plain = port.installation();
        return new InstalledPort(
                port.need(),
                BuildSource.KIND,
                port.library(),
                new Installation(
                        plain.entry(),
                        plain.prefix(),
                        List.of(downloads),
                        null,
                        List.of(Patch.of("fix.patch", new byte[0]))),
                port.dependencies());
    }

    private List<Path> write(Packager.Kind kind, Map<String, String> supersedes, InstalledPort... ports) {
        TestBuild build = new TestBuild(root);
        PackageSettings settings = new PackageSettings("A <a@example.org>", null, Instant.EPOCH, null, supersedes);
        return new Packager(machine, List::of, build.wiring().prefixes(), build.log, settings)
                .write(
                        kind,
                        List.of(ports),
                        ports[0].need().triplet(),
                        false,
                        null,
                        root.resolve(UUID.randomUUID().toString()));
    }

    @ParameterizedTest
    @CsvSource({
        "1.2, 1.2-3+deb12u1, 1.2+patched-1, 1.2+patched-1",
        "1.2, 1.1-9, 1.2+patched-1, 1.2+patched-1",
        "1.2, 2:1.2+dfsg-99, 2:1.2+patched-1, 2:1.2+patched-1",
        "1.2, 1:1.2.dfsg-1, 1:1.2.dfsg+patched-1, 1:1.2+patched-1",
        "1.2, 1.2+repack1-1, 1.2+repack1+patched-1, 1.2+repack1+patched-1",
        "1.2, 1.2+20240101-1, 1.2+patched-1, 1.2+20240101+patched-1",
        "1.2, 1.2.1-1, 1.2.1+really1.2+patched-1, 1.2.1+really1.2+patched-1",
        "2.0-rc1, 2.0~rc1-4, 2.0~rc1+patched-1, 2.0~rc1+patched-1"
    })
    void aPatchedPortSortsAboveTheDistributions(String version, String theirs, String deb, String rpm)
            throws IOException {
        InstalledPort alpha =
                patched(new FakeFallback(root, "alpha").version(version).build());
        Map<String, String> known = Map.of("alpha", theirs);

        assertThat(field(write(Packager.Kind.DEB, known, alpha).get(0), "Version"))
                .isEqualTo(deb);
        assertThat(query(write(Packager.Kind.RPM, known, alpha).get(0), "--qf", "%{EVR}"))
                .isEqualTo(rpm);
        assertThat(dpkgSays(deb, "gt", theirs)).isTrue();
        assertThat(rpmSaysAbove(rpm, theirs)).isTrue();
    }

    @Test
    void theDistributionsVersionComesFromDpkgAptRpmAndTheSourcePackage() throws IOException {
        InstalledPort alpha = new FakeFallback(root, "alpha").build();
        Path system = root.resolve("system");
        Path installed = write(Packager.Kind.RPM, Map.of("alpha", "4:1.2.3-1"), patched(alpha))
                .get(0);
        run(
                "rpm",
                "--root",
                system.toString(),
                "--dbpath",
                "/var/lib/rpm",
                "--justdb",
                "--nodeps",
                "--install",
                installed.toString());
        Trees.write(root.resolve("home/.rpmmacros"), "%_dbpath /var/lib/rpm\n");
        Trees.write(system.resolve("var/lib/dpkg/info/alpha1g:amd64.shlibs"), "libalpha 1 alpha1g\n");
        Trees.write(
                system.resolve("var/lib/dpkg/status"),
                "Package: alpha1g\nStatus: install ok installed\nArchitecture: amd64\nVersion: 3:1.2.3-7\n");
        Download source = new Download("alpha.dsc", "pkg:deb/debian/alpha@1.2.3%2Brepack-2?arch=source", "sha256:0");

        assertThat(field(
                        write(Packager.Kind.DEB, Map.of(), patched(alpha, source))
                                .get(0),
                        "Version"))
                .isEqualTo("1.2.3+repack+patched-1");
        InstalledPort z = patched(new FakeFallback(root, "z").version("1.2.13").build());
        String real = run("dpkg-query", "--show", "--showformat=${Version}", "zlib1g");
        assertThat(dpkgSays(field(write(Packager.Kind.DEB, Map.of(), z).get(0), "Version"), "gt", real))
                .isTrue();
        machine = new Machine(Map.of("PATH", System.getenv("PATH"), "HOME", root + "/home"), system);
        assertThat(field(write(Packager.Kind.DEB, Map.of(), patched(alpha)).get(0), "Version"))
                .isEqualTo("3:1.2.3+patched-1");
        assertThat(query(write(Packager.Kind.RPM, Map.of(), patched(alpha)).get(0), "--qf", "%{EVR}"))
                .isEqualTo("4:1.2.3+patched-1");
    }

    @Test
    void otherPortsAskForThePatchedRevision() throws IOException {
        InstalledPort alpha = patched(new FakeFallback(root, "alpha").build());
        InstalledPort beta = new FakeFallback(root, "beta").dependsOn(alpha).build();
        Map<String, String> known = Map.of("alpha", "1:1.2.3-1");

        List<Path> debs = write(Packager.Kind.DEB, known, alpha, beta);
        List<Path> rpms = write(Packager.Kind.RPM, known, alpha, beta);

        assertThat(debs.get(0)).hasFileName("libalpha1_1.2.3+patched-1_amd64.deb");
        assertThat(rpms.get(0)).hasFileName("alpha-1.2.3+patched-1.x86_64.rpm");
        assertThat(run("dpkg-deb", "--info", debs.get(0).toString(), "shlibs"))
                .contains("libalpha1 (>= 1:1.2.3+patched-1)");
        assertThat(field(debs.get(2), "Version")).isEqualTo("1.2.3-1");
        assertThat(field(debs.get(2), "Depends")).contains("libalpha1 (>= 1:1.2.3+patched-1)");
        assertThat(field(debs.get(3), "Depends")).contains("libalpha-dev (>= 1:1.2.3+patched-1)");
        assertThat(query(rpms.get(0), "--provides")).contains("alpha = 1:1.2.3+patched-1");
        assertThat(query(rpms.get(2), "--requires")).contains("alpha >= 1:1.2.3+patched-1");
    }

    @Test
    void aSecondPatchSortsAboveTheFirstEvenWithAFixedRevisionAndTheApplicationAsksForIt() throws IOException {

        Path loader =
                new FakeFallback(root.resolve("jni"), "jni").build().library().mainFile();
        Path jar = Zips.write(
                root.resolve("app.jar"),
                Map.of("META-INF/nativeports/demo/linux-x86_64/libjni.so", Files.readAllBytes(loader)));
        Application application =
                new Application("org.example", "app", "1", null, null, List.of(), jar, List.of(), null, root);
        PackageOptions options = new PackageOptions("A <a@example.org>", "1", null, null, List.of());
        SourcePort.write(root.resolve("ports"), "demo", "1.2", "one.patch", "two.patch");

        Options project = Options.builder(root)
                .cache("cache")
                .overlayPorts(List.of("ports"))
                .ports(List.of(new PortRequest.ShortForm("demo")))
                .build();
        PackageOptions bad = new PackageOptions("A <a@example.org>", null, null, null, List.of("demo=new"));
        try (TestHost host = new TestHost(root);
                Engine engine = Engine.open(project, host)) {
            engine.deb(options, application);
            engine.rpm(options, application);
            assertThatThrownBy(() -> engine.deb(bad, null)).hasMessageContaining("'demo=new' is not a port with");
        }

        assertThat(root.resolve("target/libdemo1_1.2+patched1-1_amd64.deb")).exists();
        assertThat(field(root.resolve("target/app_1-1_amd64.deb"), "Depends")).contains("libdemo1 (>= 1.2+patched1-1)");
        assertThat(query(root.resolve("target/app-1-1.x86_64.rpm"), "--requires"))
                .contains("demo >= 1.2+patched1-1");
        assertThat(dpkgSays("1.2+patched1-1", "gt", "1.2+patched-1") && dpkgSays("1.2+patched1-1", "lt", "1.2.1-1"))
                .isTrue();
        assertThat(rpmSaysAbove("1.2+patched1-1", "1.2+patched-1") && rpmSaysAbove("1.2.1-1", "1.2+patched1-1"))
                .isTrue();
    }

    @Test
    void versionsAreOrderedAsDpkgOrdersThem() {
        List<String> versions = List.of(
                "1.0", "1.00", "1.0~rc1", "1.0~~", "1.0a", "1.0+a", "1.0.a", "1.0.0", "1.10", "1:0.1", "1.0-b+c");
        for (String left : versions) {
            for (String right : versions) {
                int order = DebianVersion.parse(left + "-1")
                        .orElseThrow()
                        .compareTo(DebianVersion.parse(right + "-1").orElseThrow());
                assertThat(dpkgSays(left + "-1", order < 0 ? "lt" : order > 0 ? "gt" : "eq", right + "-1"))
                        .as(left + " " + right)
                        .isTrue();
            }
        }
    }
}
