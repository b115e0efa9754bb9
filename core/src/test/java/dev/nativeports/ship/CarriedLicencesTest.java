package dev.nativeports.ship;

import static dev.nativeports.testing.FakeFallback.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nativeports.format.spdx.PackageLicence;
import dev.nativeports.library.CarriedLibrary;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryLicences;
import dev.nativeports.packaging.Packager;
import dev.nativeports.packaging.spec.PackageSettings;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Requests;
import dev.nativeports.prefix.StagingFolder;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FakeFallback;
import dev.nativeports.testing.FileServer;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.cyclonedx.Version;
import org.cyclonedx.parsers.JsonParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The port {@code demo} is under the MIT licence, and its conda entry brings {@code libhelper} from another package. */
class CarriedLicencesTest {
    private static final String CLOSED = "LicenseRef-AcmeSimplifiedSoftware";

    @TempDir
    Path root;

    private TestBuild build;
    private FileServer server;

    @BeforeEach
    void chooseThePort() throws IOException {
        build = new TestBuild(root);
        server = new FileServer(root);
        build.transport = server;
        build.overlays = List.of(root.resolve("ports"));
        build.sources = List.of(CondaSource.KIND);
        build.requests = Requests.parseList("demo");
        build.condaChannel = server.handle("/channel", exchange -> {
            Path file = root.resolve(exchange.getRequestURI().getPath().substring(1));
            if (Files.exists(file)) {
                FileServer.send(exchange, Files.readAllBytes(file));
            } else {
                exchange.sendResponseHeaders(404, -1);
            }
        });
    }

    @AfterEach
    void stopTheServer() {
        server.close();
    }

    private void makePort(String helperLicence, boolean isStatic, String moreOfTheEntry) throws IOException {
        Trees.write(root.resolve("helper/info/index.json"), "{\"license\": \"" + helperLicence + "\"}");
        Trees.write(root.resolve("helper/info/licenses/terms"), "Ours.");
        Trees.write(root.resolve("demo/info/index.json"), "{\"license\": \"MIT\"}");
        Trees.write(root.resolve("demo/include/demo.h"), "int demo(void);\n");
        Trees.write(root.resolve("helper.c"), "int helper(void) { return 7; }");
        Trees.write(root.resolve("demo.c"), "int helper(void); int demo(void) { return helper(); }");
        String libraries = isStatic ? """
                for name in helper demo; do gcc -c -fPIC $name.c; ar rcsD $name/lib/lib$name.a $name.o; done
                """ : """
                gcc -shared -fPIC helper.c -o helper/lib/libhelper.so.1.0 -Wl,-soname,libhelper.so.1
                ln -s libhelper.so.1.0 helper/lib/libhelper.so.1
                gcc -shared -fPIC demo.c helper/lib/libhelper.so.1 -o demo/lib/libdemo.so '-Wl,-soname,libdemo.so,-rpath,$ORIGIN'
                """;
        run(
                "sh",
                "-ec",
                "cd \"$0\"; mkdir -p helper/lib demo/lib channel/noarch\n" + libraries
                        + "for name in helper demo; do tar -C $name -cf channel/noarch/$name-1.0-0.tar.bz2 .; done",
                root.toString());
        Trees.write(
                root.resolve("ports/demo/vcpkg.json"),
                "{\"name\": \"demo\", \"version\": \"1.0\", \"license\": \"MIT\"}");
        Trees.write(root.resolve("ports/demo/portfile.json"), """
                {"formatVersion": 1, "redistributable": true, "bindings": {"headers": ["demo.h"]},
                 "probe": {"header": "demo.h", "libraries": [%s]},
                 "sources": {"conda": [{"platform": "%s-linux", "linkages": ["%s"], %s "packages": [
                   {"spec": "demo=1.0=0", "sha256": "%s"}, {"spec": "helper=1.0=0", "sha256": "%s"}]}]}}
                """.formatted(
                        isStatic ? "\"demo\", \"helper\"" : "\"demo\"",
                        build.triplet.architecture(),
                        isStatic ? "static" : "dynamic",
                        moreOfTheEntry,
                        Hashes.sha256(root.resolve("channel/noarch/demo-1.0-0.tar.bz2")),
                        Hashes.sha256(root.resolve("channel/noarch/helper-1.0-0.tar.bz2"))));
    }

    /** Builds the jar's contents, and returns the names of its files. */
    private List<String> bind(boolean portable, String... bundle) {
        build.shipping = new ShipPolicy(List.of(bundle), List.of(), portable);
        return build.wiring().build().bind(root.resolve("target/classes")).classes().files().keySet().stream()
                .map(LoadedLibraries::lastSegment)
                .toList();
    }

    private List<String> warnings() {
        return build.log.lines().stream()
                .filter(line -> line.startsWith("warn"))
                .toList();
    }

    private List<InstalledPort> installed() {
        return build.wiring().parts().libraries().install().ports();
    }

    @Test
    @NotQuick("it builds bindings")
    void copyleftBeyondThePortsIsWarnedOfInEveryBuildAndEachLicenceIsGiven() throws IOException {
        makePort("GPLv2+", false, "");

        assertThat(bind(false)).contains("libhelper.so.1");
        bind(false);
        build.wiring().sbom().run(null);

        assertThat(build.log.lines())
                .contains("debug: nothing has changed since the last build")
                .contains("info: demo carries libdemo.so (MIT); libhelper.so.1 (GPL-2.0-or-later)");
        assertThat(warnings())
                .hasSize(2)
                .containsOnly("warn: demo (MIT) carries copyleft beyond its own licence: "
                        + "libhelper.so.1 (GPL-2.0-or-later, from helper 1.0)");
        Path file = root.resolve("target/nativeports-sbom.cdx.json");
        assertThat(new JsonParser().validate(file.toFile(), Version.VERSION_16)).isEmpty();
        JsonNode helper = new ObjectMapper().readTree(file.toFile()).at("/components/1");
        assertThat(helper.at("/purl").asText()).isEqualTo("pkg:conda/helper@1.0?build=0");
        assertThat(helper.at("/licenses/0/expression").asText()).isEqualTo("GPL-2.0-or-later");
    }

    @Test
    @NotQuick("it builds bindings")
    void whatIsNotFreeGoesIntoAJarOnlyWhenItsPortIsNamed() throws IOException {
        makePort(CLOSED, false, "");

        assertThat(bind(false)).doesNotContain("libhelper.so.1", "libdemo.so");
        assertThat(warnings()).singleElement().asString().contains(CLOSED, "bundle=demo");
        assertThatThrownBy(() -> bind(true))
                .hasMessageContainingAll("libhelper.so.1 (" + CLOSED + ", from helper 1.0)", "bundle=demo");
        assertThat(bind(false, "demo")).contains("libhelper.so.1");
        assertThat(bind(true, "demo")).anyMatch(name -> name.startsWith("libhelper"));
    }

    @Test
    @NotQuick("it builds bindings")
    void aStaticLibraryThatIsNotFreeNeedsItsPortNamedAndIsNeverPushed() throws IOException {
        build.binaryCache = "shared::file:/shared";
        build.triplet = Triplet.parse(build.triplet.architecture() + "-linux");
        makePort(CLOSED, true, "");

        assertThatThrownBy(() -> bind(false)).hasMessageContaining("libhelper.a (" + CLOSED);
        bind(false, "demo");

        assertThat(server.requests())
                .filteredOn(request -> request.startsWith("deploy"))
                .isNotEmpty()
                .noneMatch(request -> request.contains("demo"));
    }

    @Test
    void anExportAndAPackageAreJudgedTooAlsoWhereALibraryWasRenamed() throws IOException {
        try (StagingFolder staging = StagingFolder.in(root.resolve("out"))) {
            makePort(CLOSED, false, "\"privateLibraries\": [\"libhelper.so.1\"],");
            List<InstalledPort> ports = installed();
            PackageSettings settings = new PackageSettings("A <a@example.org>", null, Instant.EPOCH, null);
            Packager packager =
                    new Packager(build.machine, List::of, build.wiring().prefixes(), build.log, settings);

            assertThatThrownBy(() -> build.wiring().prefixes().movable(ports, staging))
                    .hasMessageContaining(CLOSED + ", from helper 1.0");
            assertThatThrownBy(() -> packager.write(Packager.Kind.RPM, ports, build.triplet, false, null, root))
                    .hasMessageContaining(CLOSED + ", from helper 1.0");

            build.shipping = new ShipPolicy(List.of("demo"), List.of(), false);
            assertThat(build.wiring().prefixes().movable(ports, staging).libraries())
                    .hasSize(2);
        }
    }

    @Test
    void aDebianPackageIsJudgedByItsCopyrightFileAndItsSection() throws IOException {
        InstalledPort port = new FakeFallback(root, "alpha").build();
        Path image = root.resolve("image");
        for (String name : List.of("gnu", "closed")) {
            Trees.write(image.resolve("usr/lib/lib" + name + ".so"), "");
            Trees.write(image.resolve("var/lib/dpkg/info/" + name + ".list"), "/usr/lib/lib" + name + ".so\n");
            Trees.write(
                    image.resolve("usr/share/doc/" + name + "/copyright"), "Format: 1\n\nFiles: *\nLicense: GPL-3+\n");
        }
        Trees.write(
                image.resolve("var/lib/dpkg/status"),
                "Package: gnu\nVersion: 1\nSection: libs\n\nPackage: closed\nVersion: 2\nSection: non-free/libs\n");
        LicenceRule rule = new LicenceRule(new LibraryLicences(Fixtures.commands()), List.of());

        assertThat(rule.judge(port, Map.of("libgnu.so", image.resolve("usr/lib/libgnu.so")))
                        .warnings())
                .singleElement()
                .asString()
                .endsWith("libgnu.so (GPL-3.0-or-later, from gnu 1)");
        assertThatThrownBy(() -> rule.judge(port, Map.of("libclosed.so", image.resolve("usr/lib/libclosed.so"))))
                .hasMessageContaining("non-free/libs, from closed 2");
    }

    @Test
    void aCompilersRunTimeLibraryPassesWithNoWarning() throws IOException {
        InstalledPort port = new FakeFallback(root, "alpha").build();
        List<CarriedLibrary> carried = List.of(
                new CarriedLibrary("libgcc_s.so.1", null, PackageLicence.of("GPL-3.0-only WITH GCC-exception-3.1")));

        LicenceRule.Verdict verdict =
                new LicenceRule(new LibraryLicences(Fixtures.commands()), List.of()).judge(port, carried);

        assertThat(verdict.warnings()).isEmpty();
        assertThat(verdict.lines()).singleElement().asString().contains("libgcc_s.so.1 (GPL-3.0-only WITH GCC");
    }
}
