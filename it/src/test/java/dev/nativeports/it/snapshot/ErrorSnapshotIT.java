package dev.nativeports.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Nginx;
import dev.nativeports.it.harness.Project;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** One error of each kind. Each scene is named after the kind that it provokes. */
class ErrorSnapshotIT {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> ofRequestsAndVersions() throws Exception {
        SceneReactor reactor = new SceneReactor(folder);
        reactor.scene("invalid-request", "iris>>2");
        reactor.scene("invalid-manifest", "lily").port("lily").manifest("{\"dependences\": []}");
        reactor.scene("not-in-baseline", "hiredsi");
        reactor.scene("no-registry", "poppy")
                .project()
                .write("vcpkg-configuration.json", "{\"default-registry\": null}");
        reactor.scene("missing-feature", "rose[thorn]").port("rose").manifest("""
                {"features": {"thorns": {"description": "Adds thorns"}}}
                """);
        Scene cycle = reactor.scene("cycle", "sage");
        cycle.port("sage").dependsOn("thyme");
        cycle.port("thyme").dependsOn("sage");
        reactor.scene("unsupported", "tulip").port("tulip").manifest("{\"supports\": \"windows\"}");
        withRegistry(reactor.scene("no-version-entry", ""), "3.0");
        withRegistry(reactor.scene("incomparable", ""), "2020-01-01");
        Scene withdrawn = reactor.scene("withdrawn", "");
        withRegistry(withdrawn, "2.0");
        withdrawn.project().write("registry/versions/f-/fern.json", """
                {"versions": [{"version": "2.0", "path": "$/new", "withdrawn": "It loses data"}]}
                """);
        reactor.scene("no-portfile", "violet")
                .project()
                .write("ports/violet/vcpkg.json", "{\"name\": \"violet\", \"version\": \"1\"}");
        withUnsignedRegistry(reactor);
        Scene drift = reactor.scene("lock-drift", "yarrow", "<locked>true</locked>");
        drift.port("yarrow");
        drift.project().write("nativeports.lock.json", """
                {"formatVersion": 1, "requests": [], "platforms": ["x64-linux-dynamic"], "registries": [], "ports": []}
                """);

        reactor.run("install");

        return Snapshots.match("errors/resolving", ofTheirKinds(reactor.transcripts()));
    }

    @TestFactory
    Stream<DynamicTest> ofLibrariesAndBindings() throws Exception {
        SceneReactor reactor = new SceneReactor(folder);
        reactor.scene("not-found", "basil").port("basil").portfile("{\"packages\": {\"apt\": \"libbasil-dev\"}}");
        reactor.scene("wrong-location", "<port><name>chive</name><root>nowhere</root></port>")
                .port("chive");
        reactor.scene("license-not-accepted", "clove").port("clove").withEula().archive();
        reactor.scene("hash-mismatch", "cumin").port("cumin").archiveWithWrongHash();
        Scene io = reactor.scene("io", "dill", "<cache>a-file</cache>");
        io.port("dill").archive();
        io.project().write("a-file", "");
        reactor.scene("bindings-failed", "fennel")
                .port("fennel")
                .newCopy()
                .portfile("{\"bindings\": {\"headers\": [\"fenel.h\"]}}");
        reactor.scene("bad-binary", "ginger", "<symbolCeilings>GLIBC_2.0</symbolCeilings>")
                .port("ginger")
                .newCopy()
                .withBindings();

        reactor.run("bind");

        return Snapshots.match("errors/installing", ofTheirKinds(reactor.transcripts()));
    }

    @TestFactory
    Stream<DynamicTest> ofPublishedRegistries() throws Exception {
        SceneReactor reactor = new SceneReactor(folder);
        Scene damaged =
                reactor.scene("bad-archive", "moss", published("damaged", "file://${project.basedir}/repository"));
        damaged.project().run(List.of("sh", "-ec", """
                mkdir -p repository/example/snapshots/damaged/1
                cd repository/example/snapshots/damaged/1
                echo damaged > damaged-1.zip
                echo "<project><properties>
                  <nativeports.registry.format>1</nativeports.registry.format>
                  <nativeports.registry.sha256>$(sha256sum < damaged-1.zip | cut -c1-64)</nativeports.registry.sha256>
                </properties></project>" > damaged-1.pom
                for file in *; do sha1sum < $file | cut -c1-40 > $file.sha1; done
                """)).succeeds();
        reactor.scene(
                "download-failed",
                "moss",
                published("absent", "file://${project.basedir}/repository")
                        + "<mirror>gap::file://${project.basedir}/mirror</mirror>");
        reactor.root().localRepository(Checkout.repositoryWithoutExamples());

        reactor.run("install");

        return Snapshots.match("errors/fetching", ofTheirKinds(reactor.transcripts()));
    }

    @TestFactory
    Stream<DynamicTest> ofAnOfflineMachineWithNoCompiler() throws Exception {
        SceneReactor reactor = new SceneReactor(folder);
        reactor.scene("tool-missing", "nutmeg").port("nutmeg").newCopy().withBindings();
        reactor.root().env("CXX", "no-such-compiler");
        try (Nginx nginx = new Nginx(folder.resolve("nginx"))) {
            reactor.scene("offline", "moss", published("remote", nginx.url()));

            reactor.offline().run("bind");
        }
        return Snapshots.match("errors/lacking", ofTheirKinds(reactor.transcripts()));
    }

    /** These goals write no report, so only the log tells the error. */
    @TestFactory
    Stream<DynamicTest> ofOtherGoals() throws Exception {
        Scene deb = Scene.withNoPom(folder.resolve("deb"), folder.resolve("cache"));
        deb.project().write("saffron-prebuilt-2/include/two\nlines.h", "");
        deb.port("saffron").archive();
        deb.mvn(
                "nativeports:deb",
                "-Dnativeports.overlayPorts=ports",
                "-Dnativeports.ports=saffron",
                "-Dnativeports.maintainer=Team <team@example.org>");
        Scene example = Scene.withNoPom(folder.resolve("example"), folder.resolve("cache"));
        example.port("sorrel").archive();
        example.project().write("ports/sorrel/usage", "```cpp\nint main() { return 3; }\n```\n");
        example.mvn("nativeports:test-port");

        return Snapshots.match(
                "errors/unreported", Map.of("packaging-failed", deb.transcript(), "tool-failed", example.transcript()));
    }

    private static String published(String artifact, String url) {
        return "<defaultRegistry><kind>maven</kind><coordinates>example.snapshots:" + artifact
                + ":1</coordinates><repository>team::" + url + "</repository></defaultRegistry>";
    }

    private static void withUnsignedRegistry(SceneReactor reactor) throws Exception {
        Project project = reactor.scene("bad-signature", "willow", """
                <defaultRegistry>
                  <coordinates>example.snapshots:unsigned:1</coordinates>
                  <repository>team::${project.baseUri}repository</repository>
                  <trustedKeys>team.asc</trustedKeys>
                </defaultRegistry>
                """).project();
        String pom = project.write(
                        "repository/example/snapshots/unsigned/1/unsigned-1.pom", """
                <project><properties>
                  <nativeports.registry.format>1</nativeports.registry.format>
                  <nativeports.registry.sha256>%s</nativeports.registry.sha256>
                </properties></project>
                """.formatted("0".repeat(64)))
                .read("repository/example/snapshots/unsigned/1/unsigned-1.pom");
        project.write(
                        "repository/example/snapshots/unsigned/1/unsigned-1.pom.sha1",
                        HexFormat.of()
                                .formatHex(MessageDigest.getInstance("SHA-1")
                                        .digest(pom.getBytes(StandardCharsets.UTF_8))))
                .write("team.asc", """
                -----BEGIN PGP PUBLIC KEY BLOCK-----

                mDMEXgvhABYJKwYBBAHaRw8BAQdA1jIHOKMB9vtiLaEZtpJGM2ZrXmGc+n+cQlLk
                vPac+5q0B2V4YW1wbGWIkAQTFggAOBYhBLdgICDkcftyhMepcFB50gcpAaiRBQJe
                C+EAAhsDBQsJCAcCBhUKCQgLAgQWAgMBAh4BAheAAAoJEFB50gcpAaiR1JsBAPFr
                V7RgVENsK8J/YvyY2/DwCIoKfGdXat/XaJvDKLqEAQC4BbQISX450BAy/cpKfI8U
                UsmDw2o08OLzXK0JbcF8Dw==
                =dmcn
                -----END PGP PUBLIC KEY BLOCK-----
                """);
    }

    private static void withRegistry(Scene scene, String minimum) throws IOException {
        scene.project()
                .write("vcpkg.json", "{\"dependencies\": [{\"name\": \"fern\", \"version>=\": \"" + minimum + "\"}]}")
                .write(
                        "vcpkg-configuration.json",
                        "{\"default-registry\": {\"kind\": \"filesystem\", \"path\": \"registry\"}}")
                .write("registry/versions/baseline.json", "{\"default\": {\"fern\": {\"baseline\": \"2.0\"}}}")
                .write("registry/versions/f-/fern.json", """
                        {"versions": [{"version": "2.0", "path": "$/new"}, {"version-date": "2020-01-01", "path": "$/old"}]}
                        """)
                .write("registry/new/vcpkg.json", "{\"name\": \"fern\", \"version\": \"2.0\"}")
                .write("registry/old/vcpkg.json", "{\"name\": \"fern\", \"version-date\": \"2020-01-01\"}");
    }

    /** A rewrite must not store another error under a kind's name. */
    private static Map<String, String> ofTheirKinds(Map<String, String> transcripts) {
        transcripts.forEach((kind, text) -> assertThat(text).contains("error.kind: " + kind + "\n"));
        return transcripts;
    }
}
