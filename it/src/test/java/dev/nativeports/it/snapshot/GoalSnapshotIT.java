package dev.nativeports.it.snapshot;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Project;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What the goals say when all goes well, and the files that a build writes for people and for native builds. */
class GoalSnapshotIT {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> ofAProject() throws Exception {
        Project project = Project.configured(folder.resolve("app"), """
                <ports>wheat[bran],millet?</ports>
                <overlayPorts>ports</overlayPorts>
                <searchPaths>old,new</searchPaths>
                <maintainer>Team &lt;team@example.org></maintainer>
                <query>numbers adds</query>
                """);
        Scene scene = new Scene(project, "app", folder.resolve("cache"));
        scene.port("barley").newCopy();
        scene.port("millet");
        scene.port("wheat")
                .dependsOn("barley")
                .oldCopy()
                .build()
                .withBindings()
                .manifest("""
                        {"homepage": "https://example.com/wheat", "features": {"bran": {"description": "Adds a definition"}}}
                        """)
                .portfile("""
                        {"minimum": "2",
                         "probe": {"facts": {"abi": [{"soname": "libwheat.so.{}"}]},
                                   "capabilities": {"canAdd": {"symbol": "wheat_add"}},
                                   "features": {"bran": {"definitions": ["WHEAT_BRAN=1"]}}},
                         "usage": {"cmakeNames": ["Grain"], "cmakeTargets": {"Grain::wheat": []}, "cmakeSwitches": ["GRAIN"]}}
                        """);

        scene.mvn(
                "nativeports:search",
                "nativeports:resolve",
                "nativeports:lock",
                "nativeports:outdated",
                "nativeports:mirror",
                "-Dnativeports.mirror=gap::" + project.path("mirror").toUri());
        scene.mvn("nativeports:bind", "nativeports:bind");
        Map<String, String> files = new HashMap<>();
        for (String name : List.of("cmake", "pkgconfig", "usage", "report.json", "env.sh", "CMakePresets.json")) {
            files.put(name, scene.files("target/nativeports/" + name));
        }
        scene.mvn(
                "nativeports:usage",
                "nativeports:sbom",
                "jar:jar",
                "nativeports:inspect",
                "-Dnativeports.jar=target/app-1.jar",
                "nativeports:deb",
                "nativeports:rpm",
                "nativeports:export",
                "nativeports:attach",
                "-Dnativeports.classifiers",
                "nativeports:cache",
                "-Dnativeports.verify");

        return Stream.concat(
                Snapshots.match("goals/project", Map.of("build", scene.transcript())),
                Snapshots.match("usage-files", files));
    }

    @TestFactory
    Stream<DynamicTest> ofAnAuthor() throws Exception {
        Scene author = Scene.withNoPom(folder.resolve("author"), folder.resolve("cache"));
        author.project().localRepository(Checkout.repositoryWithoutExamples());
        new FixtureLibrary(author.project(), "spelt", 2).install("prefix");
        author.mvn(
                "nativeports:new",
                "nativeports:pin",
                "nativeports:lint",
                "nativeports:test-port",
                "nativeports:add-version",
                "nativeports:publish",
                "-Dnativeports.port=spelt",
                "-Dnativeports.prefix=prefix",
                "-Dnativeports.license=MIT",
                "-Dnativeports.format",
                "-Dnativeports.coordinates=example.snapshots:ports:1",
                "-Dnativeports.repository=team::file://" + author.project().path("repository"));
        author.project().edit("ports/spelt/portfile.json", "\"header\"", "\"headr\"");
        author.mvn("nativeports:lint");

        Scene help =
                Scene.withNoPom(folder.resolve("help"), folder.resolve("cache")).mvn("nativeports:help");

        return Snapshots.match("goals/no-pom", Map.of("authoring", author.transcript(), "help", help.transcript()));
    }
}
