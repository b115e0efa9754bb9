package dev.nativeports.select;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.diagnostic.Reason;
import dev.nativeports.library.Installation;
import dev.nativeports.lock.LockFile;
import dev.nativeports.net.Download;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.LibraryPin;
import dev.nativeports.port.Request;
import dev.nativeports.port.Requests;
import dev.nativeports.port.VersionRules;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.project.ClassPathAudit;
import dev.nativeports.project.JavaSettings;
import dev.nativeports.publish.AddVersion;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FakeFallback;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.FolderRepository;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.TarFile;
import dev.nativeports.testing.TestBuild;
import dev.nativeports.testing.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The machine has demo 1.0, whose function gives 0. The port builds the same version with a patch, and it gives the port-version. */
@NotQuick("it builds a library and its bindings")
class PatchedPortTest {
    private static final String HEADER = "#define DEMO_VERSION \"1.0\"\nint demo(void);\n";
    private static final String SOURCE = "int demo(void) { return 0; }\n";
    private static final String MAKEFILE = """
            all:
            \t$(CC) -shared -fPIC -Wl,-soname,libdemo.so -o libdemo.so demo.c
            install:
            \tinstall -D demo.h $(PREFIX)/include/demo.h
            \tinstall -D libdemo.so $(PREFIX)/lib/libdemo.so
            """;
    private static final String ONLY_BUILD = "'allowedSources': ['build'],";

    @TempDir
    static Path cache;

    @TempDir
    Path folder;

    private Workspace owner;
    private Path machine;

    @BeforeEach
    void installTheUnpatchedCopy() throws IOException {
        machine = folder.resolve("machine");
        Trees.write(machine.resolve("include/demo.h"), HEADER);
        Trees.write(machine.resolve("lib/demo.c"), SOURCE);
        FakeFallback.run(
                "gcc",
                "-shared",
                "-fPIC",
                "-Wl,-soname,libdemo.so",
                "-o",
                machine + "/lib/libdemo.so",
                machine + "/lib/demo.c");
        owner = new Workspace(folder.resolve("registry"));
        Trees.write(
                folder.resolve("demo.tar"),
                new TarFile()
                        .file("demo/demo.h", HEADER)
                        .file("demo/demo.c", SOURCE)
                        .file("demo/LICENSE", "Copyright 2020 The authors\n")
                        .file("demo/Makefile", MAKEFILE)
                        .bytes());
        release(0, "");
    }

    @Test
    void aPinOfAFallbackIsMetOnlyByThatFallback() throws IOException {
        release(1, "");
        TestBuild app = project("app");
        app.searchPaths = List.of();
        app.wiring().lock().update(null, List.of(), true, false);
        app.searchPaths = List.of(machine);
        assertThat(origin(app)).isEqualTo("build");

        app.sources = List.of(SourceKind.SYSTEM);
        assertThat(origin(app)).isEqualTo("system");
        assertThat(app.log.lines())
                .anyMatch(line -> line.contains("from system is used, though the lock file has 1.0 from build"));
        app.locked = true;
        assertThat(Workspace.failure(ErrorKind.LOCK_DRIFT, () -> origin(app)))
                .contains("the lock file has 1.0 from build");
    }

    @Test
    void aPinIsNotMetByAnotherRevisionOfItsPackage() throws IOException {
        TestBuild app = project("app");
        app.searchPaths = List.of();
        app.wiring().lock().update(null, List.of(), true, false);
        Path file = app.folder.resolve(LockFile.FILE_NAME);
        Files.writeString(file, Files.readString(file).replaceFirst("(?s)(\"libraries\".*\"hash\": \"sha256:)", "$1a"));
        app.locked = true;
        assertThat(Workspace.failure(ErrorKind.LOCK_DRIFT, () -> origin(app)))
                .contains("the lock file has other files of pkg:");
    }

    @Test
    void aPortRefusesOtherCopiesInABuild() throws IOException {
        release(1, ONLY_BUILD);
        TestBuild app = project("app");
        app.rules = VersionRules.parse(List.of(), List.of("demo>=1.0#1"));
        assertThat(origin(app)).isEqualTo("build");
        app.requests = List.of(new Request("demo", List.of(), null, false, List.of(), null, machine));
        assertThat(Workspace.failure(ErrorKind.WRONG_LOCATION, () -> origin(app)))
                .contains("only from build");
        app.requests = Requests.parseList("demo");
        app.sources = List.of(SourceKind.SYSTEM);
        assertThat(Workspace.failure(ErrorKind.NOT_FOUND, () -> origin(app)))
                .contains("allowedSources", "the project allows only system");
        app.requests = Requests.parseList("demo?");
        assertThat(app.wiring().parts().libraries().install().disabled()).hasSize(1);
    }

    @Test
    void aProgramRefusesOtherCopies() throws IOException {
        release(1, ONLY_BUILD + "'bundle': false,");
        TestBuild app = project("app");
        app.cache = folder.resolve("own cache");
        List<Path> classes = List.of(bind(app));
        assertThat(call(classes)).isEqualTo("1");
        assertThat(call(classes, "-Dnativeports.libraryPath=" + machine + "/lib"))
                .contains("is not the build's file");
        assertThat(call(classes, "-Dnativeports.demo.libraryPath=system")).contains("allows only a copy from build");
        Path built = app.wiring()
                .parts()
                .libraries()
                .install()
                .ports()
                .get(0)
                .library()
                .mainFile();
        assertThat(call(classes, "-Dnativeports.libraryPath=" + built.getParent()))
                .isEqualTo("1");
        Trees.delete(app.cache);
        assertThat(call(classes)).contains("UnsatisfiedLinkError", "allows only a copy from build");
    }

    @Test
    void aDependencysOlderBuildIsNeitherReusedNorLoadedInItsPlace() throws IOException {
        release(1, ONLY_BUILD);
        Path library = bind(project("library"));
        TestBuild app = project("app");
        app.java = JavaSettings.of(JavaNames.DEFAULT, List.of(library), null);
        assertThat(bind(app).resolve("nativeports/demo")).doesNotExist();

        release(2, ONLY_BUILD);
        Path own = bind(app);
        assertThat(call(List.of(own, library))).isEqualTo("2");
        Path unpacked = Trees.files(own).stream()
                .filter(file -> file.endsWith("libdemo.so"))
                .findFirst()
                .orElseThrow();
        assertThat(call(List.of(own), "-Dnativeports.libraryPath=" + unpacked.getParent()))
                .isEqualTo("2");
        assertThat(call(List.of(library, own))).contains("the first has port-version 1", "put " + own);

        Path none = folder.resolve("no classes");
        app.rules = VersionRules.parse(List.of(), List.of("demo>=1.0#2"));
        app.wiring().checkDependencies(own, List.of(library));
        app.wiring().checkDependencies(none, List.of(own, library));
        assertThat(Workspace.failure(
                        ErrorKind.NOT_FOUND, () -> app.wiring().checkDependencies(none, List.of(library, own))))
                .contains("a dependency brings demo 1.0", library.toString(), "from the port 1.0#1");

        owner.wiring()
                .addVersion(owner.folder)
                .withdraw("demo@1.0#1", "it leaks", new AddVersion.Options(true, false, false));
        app.rules = VersionRules.NONE;
        app.machine = Machine.real();
        assertThat(Workspace.failure(
                        ErrorKind.WITHDRAWN, () -> app.wiring().checkDependencies(none, List.of(library, own))))
                .contains("it leaks", library.toString());
        assertThat(Workspace.failure(
                        ErrorKind.PACKAGING_FAILED,
                        () -> ClassPathAudit.requireCurrent(
                                app.triplet,
                                library,
                                app.wiring().parts().libraries().install().ports())))
                .contains("from the port 1.0#1, and these settings give 1.0#2");
        app.rules = VersionRules.parse(List.of("demo=1.0#1"), List.of());
        app.wiring().checkDependencies(none, List.of(library, own));
        assertThat(Workspace.failure(ErrorKind.NOT_FOUND, () -> app.wiring().checkDependencies(none, List.of(own))))
                .contains("1.0#2, and an override names 1.0#1");
    }

    @Test
    void aLockedBuildFailsIfAConstraintExcludesItsPin() throws IOException {
        TestBuild app = project("app");
        app.wiring().lock().update(null, List.of(), true, false);
        app.locked = true;
        app.rules = VersionRules.parse(List.of(), List.of("demo<1"));
        assertThat(Workspace.failure(ErrorKind.LOCK_DRIFT, () -> origin(app)))
                .contains("has demo 1.0, which does not meet demo<1");
    }

    @Test
    void aPinHoldsEveryFileOfASourcePackage() {
        String purl = "pkg:deb/debian/demo@1.0-1?arch=source";
        LibraryPin pin =
                new LibraryPin("1.0", BuildSource.KIND, false, List.of(purl), Map.of("a", purl, "b", purl), true);
        Function<String, Optional<Reason>> check = hash -> NotThePinnedCopy.of(
                pin,
                BuildSource.KIND,
                new Installation(folder, folder, List.of(new Download("demo", purl, hash)), null, List.of()));
        assertThat(check.apply("a")).isEmpty();
        assertThat(check.apply("b")).isEmpty();
        assertThat(check.apply("c").orElseThrow().text()).contains("other files of " + purl);
    }

    @Test
    void anOverrideThatLeavesTheMachinesLibraryIsReported() throws IOException {
        release(1, "");
        TestBuild app = project("app");
        app.rules = VersionRules.parse(List.of("demo=1.0#0"), List.of());
        assertThat(origin(app)).isEqualTo("system");
        assertThat(app.log.lines())
                .anyMatch(line -> line.contains(
                        "the override chooses the port demo 1.0, but the library stays the machine's 1.0"));
    }

    @Test
    void lockRecordsNothingForABoundThatNoCopyMeets() throws IOException {
        TestBuild app = project("app");
        app.requests = Requests.parseList("demo<1");
        assertThat(Workspace.failure(
                        ErrorKind.NOT_FOUND, () -> app.wiring().lock().update(null, List.of(), null, false)))
                .contains("no usable demo<1");
        assertThat(app.folder.resolve(LockFile.FILE_NAME)).doesNotExist();

        Trees.write(machine.resolve("include/demo.h"), HEADER.replace("1.0", "0.9"));
        app.machine = Machine.real();
        app.wiring().lock().update(null, List.of(), null, false);
        assertThat(app.log.lines())
                .anyMatch(line -> line.contains("fixes only the port 1.0. Here the library is 0.9 from system"));
    }

    @Test
    void lintAsksAboutAPatchAndRefusesAnUnknownSource() throws IOException {
        Path port = owner.folder.resolve("ports/demo");
        assertThat(owner.wiring().linter().questions(port)).isEmpty();
        release(1, "");
        assertThat(owner.wiring().linter().questions(port))
                .singleElement()
                .asString()
                .contains("\"allowedSources\": [\"build\"]");
        release(2, ONLY_BUILD);
        assertThat(owner.wiring().linter().questions(port)).isEmpty();
        release(3, "'allowedSources': ['biuld'],");
        assertThat(owner.wiring().linter().check(port).toString()).contains("did you mean");
        assertThat(Workspace.failure(ErrorKind.INVALID_MANIFEST, () -> origin(project("app"))))
                .contains("is not a source");
    }

    private void release(int revision, String fields) throws IOException {
        owner.write(
                "ports/demo/vcpkg.json",
                "{'name': 'demo', 'version': '1.0', 'port-version': " + revision + ", 'license': 'MIT'}");
        owner.write(
                "ports/demo/fix.patch",
                "--- a/demo.c\n+++ b/demo.c\n@@ -1 +1 @@\n-" + SOURCE + "+" + SOURCE.replace("0", "" + revision));
        owner.write("ports/demo/portfile.json", """
                {'formatVersion': 1, 'redistributable': true, %s 'bindings': {},
                 'probe': {'header': 'demo.h', 'libraries': ['demo'], 'version': [{'macros': ['DEMO_VERSION']}]},
                 'sources': {'build': [{'coordinates': 'org.example:demo:tar:1.0', 'sha256': '%s', 'system': 'make', 'patches': [%s]}]}}
                """.formatted(
                        fields, Hashes.sha256(folder.resolve("demo.tar")), revision == 0 ? "" : "'fix.patch'"));
        owner.wiring().addVersion(owner.folder).run(null, new AddVersion.Options(true, false, false));
    }

    private TestBuild project(String name) throws IOException {
        TestBuild build = new TestBuild(folder.resolve(name), cache);
        Trees.write(
                build.folder.resolve("vcpkg-configuration.json"),
                "{\"default-registry\": {\"kind\": \"filesystem\", \"path\": \"../registry\"}}");
        build.transport.deploy(FolderRepository.CENTRAL, "org.example:demo:tar:1.0", folder.resolve("demo.tar"));
        build.requests = Requests.parseList("demo");
        build.searchPaths = List.of(machine);
        return build;
    }

    private static String origin(TestBuild build) {
        return build.wiring()
                .parts()
                .libraries()
                .install()
                .ports()
                .get(0)
                .origin()
                .id();
    }

    private static Path bind(TestBuild build) {
        build.machine = Machine.real();
        Path classes = build.folder.resolve("target/classes");
        build.wiring().build().bind(classes);
        return classes;
    }

    /** What the function gives, or the error, with the machine's copy on the library path. */
    private String call(List<Path> classes, String... options) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dorg.bytedeco.javacpp.cachedir=" + folder.resolve("unpacked"),
                "-cp",
                Stream.concat(
                                classes.stream(),
                                Stream.of(Caller.class, org.bytedeco.javacpp.Pointer.class)
                                        .map(type -> CodeLocation.of(type).path()))
                        .map(Path::toString)
                        .collect(Collectors.joining(File.pathSeparator))));
        command.addAll(List.of(options));
        command.add(Caller.class.getName());
        Commands.Result result = Fixtures.commands().run(Command.of(command).env("LD_LIBRARY_PATH", machine + "/lib"));
        return (result.out() + result.err()).strip();
    }

    static final class Caller {
        public static void main(String[] arguments) throws ReflectiveOperationException {
            System.out.println(
                    Class.forName("nativeports.demo.Demo").getMethod("demo").invoke(null));
        }
    }
}
