package dev.nativeports.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.DisabledPort;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Requests;
import dev.nativeports.port.portfile.RuntimeSpec;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real JVMs load real libraries from jars that the bundler made. */
class LoadingTest {
    private static final String BUNDLED = "\"redistributable\": true, " + ShippingBench.NUMBERED;
    private static final String PROPERTY = "-Dnativeports.alpha.libraryPath=";

    private ShippingBench shop;
    private Path built;

    @BeforeEach
    void install(@TempDir Path folder) throws IOException {
        shop = new ShippingBench(Files.createDirectory(folder.resolve("with space")));
        built = shop.install("built", 21003, true);
    }

    private Path jar(SourceKind origin, String fields) throws IOException {
        return shop.jar(shop.payload(shop.alpha(built, origin, fields)));
    }

    private String runWith(String variable, Path value, Path jar) {
        return shop.output(shop.java(List.of(jar), "alpha").env(variable, value.toString()));
    }

    @Test
    void aChainOffTheLoaderPathLoadsAndBeatsAnOlderCopyThatIsOnIt() throws IOException {
        Path old = shop.install("old", 2804, true);

        assertThat(runWith("LD_LIBRARY_PATH", old.resolve("lib"), jar(SourceKind.SYSTEM, BUNDLED)))
                .contains("available true", "why -", "version 2.10.3", "origin system", "value 21003")
                .contains("libraries [" + built.resolve("lib/libalpha.so.1") + "]")
                .contains("definitions [ A=\"b\\c: d\"\n#e]", "capabilities {has a=b=true, slow=false}");
    }

    @Test
    void onAnotherMachineTheUsualPlacesAreTriedUntilOneIsNewEnough() throws IOException {
        Path jar = jar(SourceKind.SYSTEM, BUNDLED);
        Path tooOld = shop.install("too-old", 2307, true);
        Path newer = shop.install("newer", 22803, true);
        Trees.delete(built);

        assertThat(runWith("LD_LIBRARY_PATH", newer.resolve("lib"), jar))
                .contains("version 2.28.3", "built 2.10.3", "value 22803");
        assertThat(shop.output(shop.java(List.of(jar), "alpha")
                        .env("LD_LIBRARY_PATH", tooOld.resolve("lib").toString())
                        .env("ALPHA_HOME", newer.toString())))
                .contains("value 22803");
        assertThat(runWith("LD_LIBRARY_PATH", tooOld.resolve("lib"), jar))
                .contains("available false", "libalpha.so.1 is version 2.3.7, older than 2.4.6")
                .contains("hint: install alpha 2.10.3 or later (apt: libalpha-dev)", PROPERTY + "FOLDER");
    }

    @ParameterizedTest
    @CsvSource({"alpha<2.11, 'not below 2.11', ', below 2.11'", "alpha=2.10, 'not 2.10', ', version 2.10'"})
    void aCopyThatIsTooNewIsRefusedAtRunTime(String request, String reason, String bounds) throws IOException {
        shop.range = Requests.parse(request).range();
        Path jar = jar(SourceKind.SYSTEM, BUNDLED);
        Path fitting = shop.install("fitting", 21099, true);
        Path tooNew = shop.install("too-new", 21100, true);
        Trees.delete(built);

        assertThat(runWith("LD_LIBRARY_PATH", fitting.resolve("lib"), jar)).contains("value 21099");
        assertThat(runWith("LD_LIBRARY_PATH", tooNew.resolve("lib"), jar))
                .contains("available false", "libalpha.so.1" + bounds, "is version 2.11.0, " + reason)
                .doesNotContain("or later");
    }

    @Test
    void aMissingLibraryIsAnErrorAtTheFirstCallThatNamesItAndTheFix() throws IOException {
        Path jar = jar(SourceKind.SYSTEM, BUNDLED);

        Files.delete(built.resolve("lib/libbeta.so.1"));
        assertThat(shop.run(jar, "alpha")).contains("available false", "where the build found it: libbeta.so.1");

        Trees.delete(built);
        Commands.Result result = Fixtures.commands().run(shop.java(List.of(jar), "call"));
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.err())
                .contains(
                        "UnsatisfiedLinkError: alpha is not available: could not load libalpha.so.1, version 2.4.6 or later")
                .contains("there is no " + built.resolve("lib/libalpha.so.1"), "libalpha-dev");
    }

    @Test
    void thePropertyNamesAFolderAPrefixOrAFileAndAWrongOneIsAnError() throws IOException {
        Path jar = jar(CondaSource.KIND, BUNDLED);
        Path other = shop.install("other", 2804, true);

        for (String place : List.of("", "lib", "lib/libalpha.so.1")) {
            assertThat(shop.run(jar, PROPERTY + other.resolve(place), "alpha")).contains("version 2.8.4", "value 2804");
        }
        assertThat(shop.run(jar, PROPERTY + other.resolve("nowhere"), "alpha"))
                .contains("available false", "there is no libalpha.so.1", "correct or remove -Dnativeports.alpha");
        assertThat(shop.run(jar, PROPERTY + other.resolve("lib/libbeta.so.1"), "alpha"))
                .contains("available false", "libbeta.so.1 is not a libalpha.so.1");
        assertThat(shop.output(shop.java(List.of(jar), PROPERTY + other, "alpha")
                        .env("LD_LIBRARY_PATH", built.resolve("lib").toString())
                        .env("LD_PRELOAD", "libalpha.so.1")))
                .contains("available false", "the process has already loaded " + built);
    }

    @Test
    void anotherCopyMayNeedLibrariesThatTheBuildNeverSaw() throws IOException {
        Path jar = jar(SourceKind.SYSTEM, "\"redistributable\": true");
        Path lib = Files.createDirectories(shop.folder.resolve("deeper"));
        Path delta = shop.compile(lib.resolve("libdelta.so.4"), "int delta(void) { return 7; }");
        Path gamma = shop.compile(
                lib.resolve("libgam.so"), "int delta(void); int gam(void) { return delta(); }", delta.toString());
        shop.compile(
                lib.resolve("libalpha.so.1"),
                "int gam(void); int alpha_value(void) { return gam(); } int alpha_newest(void) { return 0; }",
                gamma.toString());

        assertThat(shop.run(jar, PROPERTY + lib, "alpha")).contains("value 7", "version -");
        assertThat(shop.run(jar, "alpha")).contains("value 21003", "version 2.10.3");
    }

    @Test
    void aLibraryWithNoSonameCanBeChosenToo() throws IOException {
        Path file = built.resolve("lib/libalpha.so.1");
        Path source = Files.writeString(built.resolve("plain.c"), "int alpha_value(void) { return 9; }");
        shop.output(Command.of("cc", "-shared", "-fPIC", source.toString(), "-o", file.toString()));
        Path jni = shop.compile(
                built.resolve("libjnialpha.so"),
                "int alpha_value(void); int Java_dev_nativeports_ship_SampleProgram_00024Alpha_value(void) { return alpha_value(); }");
        Path jar = shop.jar(shop.payload(
                List.of(shop.alpha(built, SourceKind.SYSTEM, BUNDLED)),
                Map.of(
                        "alpha",
                        new Bindings(
                                "id",
                                SampleProgram.BUILD,
                                "Alpha",
                                built,
                                built,
                                jni,
                                1,
                                Map.of(),
                                List.of(),
                                List.of())),
                List.of()));

        assertThat(shop.run(jar, PROPERTY + Files.move(built, built.resolveSibling("moved")), "call"))
                .contains("value 9");
    }

    @Test
    void aCopyThatLacksWhatTheJniLibraryLinksToIsRefusedBeforeAnyCall() throws IOException {
        Path jar = jar(SourceKind.SYSTEM, BUNDLED);

        assertThat(shop.run(jar, PROPERTY + shop.install("partial", 2804, false), "alpha"))
                .contains("available false", "made for version 2.10.3", "(version 2.8.4)", "alpha_newest");
    }

    @ParameterizedTest
    @CsvSource({"nccl, 2804, 2.8.4", "nccl, 20906, 2.9.6", "nccl, 21003, 2.10.3", "cuda, 12090, 12.9"})
    void thePortsDecodeTheirLibrariesNumbers(String port, int code, String version) throws IOException {
        RuntimeSpec spec = Fixtures.need(Fixtures.PORTS.resolve(port), Triplet.host())
                .portfile()
                .runtime();
        Path jar = jar(
                SourceKind.SYSTEM,
                "\"runtime\": " + Json.text(spec).replace(spec.version().function(), "alpha_version"));

        assertThat(shop.run(jar, PROPERTY + shop.install("numbered", code, true), "alpha"))
                .contains("version " + version + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "alpha_three", "result": "int-pointers" | version 4.0.12
            "alpha_two", "result": "int-pointers" | is version 2.3, older than 2.4.6
            "alpha_config", "result": "buffer", "argument": 11 | version 10.42
            "alpha_array", "result": "characters" | version 3.3.10
            """)
    void aVersionComesThroughParametersOrFromAnArray(String function, String expected) throws IOException {
        Path jar = jar(SourceKind.SYSTEM, "\"runtime\": {\"version\": {\"function\": " + function + "}}");

        assertThat(shop.run(jar, "alpha")).contains(expected + "\n");
    }

    @Test
    void aVersionComesFromAStringOrAFileName() throws IOException {
        Path byText = jar(SourceKind.SYSTEM, "\"runtime\": {\"version\": {\"function\": \"alpha_text\"}}");
        Path byName = jar(SourceKind.SYSTEM, "\"runtime\": {\"version\": {\"fileName\": \"so[.]1[.](.+)\"}}");
        Path link = built.resolve("lib/libalpha.so.1");
        Files.createSymbolicLink(link, Files.move(link, link.resolveSibling("libalpha.so.1.44.0")));

        assertThat(shop.run(byText, "alpha")).contains("version 3.1.4\n");
        assertThat(shop.run(byName, "alpha")).contains("version 44.0\n");
    }

    @Test
    void aBundledFallbackOutlivesTheCacheAndAnUnbundledOneSaysWhatIsGone() throws IOException {
        Path bundled = jar(CondaSource.KIND, BUNDLED);
        Path unbundled = jar(CondaSource.KIND, BUNDLED + ", \"bundle\": false");
        Path record = Files.createFile(built.resolve(".nativeports-entry"));
        Files.setLastModifiedTime(record, FileTime.fromMillis(0));
        assertThat(shop.run(unbundled, "alpha")).contains("value 21003", "libraries [" + built);
        assertThat(Files.getLastModifiedTime(record).toMillis()).isPositive();

        Path moved = Files.move(built, built.resolveSibling("moved"));
        Trees.delete(shop.folder.resolve("cache"));

        assertThat(shop.run(bundled, "alpha")).contains("value 21003", "origin conda", "extracted/nativeports-v1");
        assertThat(shop.run(unbundled, "alpha"))
                .contains("available false", "in the plugin's cache: there is no", "build the project again");
        assertThat(runWith("ALPHA_HOME", moved, unbundled)).contains("value 21003");
    }

    @Test
    void theMachinesCopyStandsInForAFallbackOnlyIfItIsKnownToMeetTheBounds() throws IOException {
        Path numbered = jar(CondaSource.KIND, BUNDLED + ", \"bundle\": false");
        Path unnumbered = jar(CondaSource.KIND, "\"bundle\": false");
        Path newer = shop.install("newer", 22803, true).resolve("lib");
        Path tooOld = shop.install("too-old", 2307, true).resolve("lib");
        assertThat(runWith("LD_LIBRARY_PATH", newer, numbered)).contains("value 21003");

        Trees.delete(built);

        assertThat(runWith("LD_LIBRARY_PATH", newer, numbered)).contains("version 2.28.3", "value 22803");
        assertThat(runWith("LD_LIBRARY_PATH", tooOld, numbered))
                .contains("available false", "older than 2.4.6", "hint: install alpha 2.10.3 or later");
        assertThat(runWith("LD_LIBRARY_PATH", tooOld, unnumbered))
                .contains("available false", "its version cannot be told", PROPERTY + "system");
        assertThat(shop.output(shop.java(List.of(unnumbered), PROPERTY + "system", "call")
                        .env("LD_LIBRARY_PATH", newer.toString())))
                .contains("value 22803");
    }

    @Test
    void eightJvmsOfEightThreadsShareAnEmptyCache() throws IOException {
        Path jar = jar(CondaSource.KIND, BUNDLED);
        ExecutorService pool = Executors.newFixedThreadPool(8);
        List<CompletableFuture<String>> runs = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> shop.run(jar, "threads"), pool))
                .limit(8)
                .toList();
        pool.shutdown();

        assertThat(runs.stream().map(CompletableFuture::join)).containsOnly("sum " + 8 * 21003 + "\n");
        assertThat(Trees.files(shop.folder.resolve("extracted")).stream()
                        .map(LoadedLibraries::name)
                        .filter(name -> !name.startsWith(".")))
                .containsExactly("libalpha.so.1", "libbeta.so.1", "libjnialpha.so", ShippingBench.LINKER);
    }

    @Test
    void anInterruptATruncatedFileAndASecondClassLoaderAreSurvived() throws IOException {
        Path jar = jar(CondaSource.KIND, BUNDLED);
        assertThat(shop.run(jar, "interrupted")).contains("value 21003 interrupted true");
        for (Path file : Trees.files(shop.folder.resolve("extracted"))) {
            Files.write(file, new byte[0]);
        }

        assertThat(shop.run(jar, "loaders")).isEqualTo("value 21003\nvalue 21003\n");
    }

    @Test
    void unpackedFilesNeedNoExtraction() throws IOException {
        FileSet payload = shop.payload(shop.alpha(built, CondaSource.KIND, BUNDLED));
        Path unpacked = Files.createDirectory(shop.folder.resolve("unpacked"));
        for (Map.Entry<String, Path> file : payload.files().entrySet()) {
            Files.copy(file.getValue(), unpacked.resolve(Path.of(file.getKey()).getFileName()));
        }
        Path whole = shop.jar(payload);
        Path stripped = shop.jar(new FileSet(Map.of(), payload.contents()));
        Trees.delete(built);

        assertThat(shop.run(whole, "-Dnativeports.libraryPath=" + unpacked, "call"))
                .contains("value 21003");
        assertThat(shop.run(stripped, "-Djava.library.path=" + unpacked, "call"))
                .contains("value 21003");
        assertThat(shop.run(stripped, "alpha")).contains("available false", ShippingBench.LINKER + " is missing");
        assertThat(shop.folder.resolve("extracted/nativeports-v1")).doesNotExist();
    }

    @Test
    void unknownDisabledAndForeignPortsAreUnavailableWithAReason() throws IOException {
        DisabledPort alpha = new DisabledPort(shop.need("alpha", BUNDLED).port(), "no copy\nanywhere");
        Path disabled = shop.jar(shop.payload(List.of(), Map.of(), List.of(alpha)));
        Path enabled = jar(SourceKind.SYSTEM, BUNDLED);

        assertThat(shop.run(disabled, "alpha"))
                .contains("available false", "origin disabled", "no copy\n  anywhere", "libraries []");
        assertThat(shop.output(shop.java(List.of(disabled, enabled), "call"))).contains("value 21003");
        assertThat(shop.run(enabled, "omega")).contains("available false", "origin -", "omega is not available");
        assertThat(shop.run(enabled, "-Dos.arch=ppc64le", "alpha")).contains("no build of it for linux-ppc64le");
    }

    @Test
    void aPortLoadsThePortsThatItDependsOnFirst() throws IOException {
        Path lib = Files.createDirectories(shop.folder.resolve("beta-only"));
        Path file = Files.move(built.resolve("lib/libbeta.so.1"), lib.resolve("libbeta.so.1"));
        Library library = new Library(
                lib,
                "3",
                lib,
                List.of(),
                Linkage.DYNAMIC,
                List.of(new LibraryFile("beta", file, file, "libbeta.so.1")),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                Map.of(),
                List.of(),
                List.of());
        InstalledPort beta = new InstalledPort(shop.need("beta", BUNDLED), SourceKind.SYSTEM, library, null, List.of());
        InstalledPort alpha = shop.alpha(built, SourceKind.SYSTEM, BUNDLED, beta);
        Path jar = shop.jar(shop.payload(List.of(beta, alpha), Map.of("alpha", shop.bindings(built)), List.of()));

        assertThat(shop.run(jar, "call")).contains("value 21003");
        Files.delete(file);
        assertThat(shop.run(jar, "alpha"))
                .contains("alpha is not available: it needs beta", "could not load libbeta.so.1");
    }
}
