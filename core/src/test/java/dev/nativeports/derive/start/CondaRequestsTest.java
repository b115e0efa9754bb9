package dev.nativeports.derive.start;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nativeports.api.Engine;
import dev.nativeports.api.LockOptions;
import dev.nativeports.api.Options;
import dev.nativeports.api.PortRequest;
import dev.nativeports.format.json.Json;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.report.Report;
import dev.nativeports.source.conda.CondaPackage;
import dev.nativeports.source.conda.CondaRecord;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.TestHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One-line requests for packages that are split and numbered as conda-forge's are, with the real client. */
@NotQuick("it needs micromamba")
class CondaRequestsTest {
    private static final Map<String, Object> INDEX = new TreeMap<>();

    @TempDir
    static Path shared;

    @TempDir
    Path project;

    @BeforeAll
    static void writeChannel() throws IOException {
        assumeTrue(Machine.real().which("micromamba").isPresent(), "micromamba is not on the PATH");
        add("libdb", "3.0", "0", Map.of("lib/libdb.so", "int db_open(void) { return 1; }"));
        add("libdb-devel", "3.0", "0", Map.of("include/db_api.h", "int db_open(void);"), "libdb");
        add(
                "libnet",
                "1.0",
                "0",
                Map.of("include/net.h", "int net(void);", "lib/libnet.so", "int net(void) { return 1; }"));
        add("libmesh1", "2.0", "0", Map.of("lib/libmesh.so", "int mesh(void) { return 1; }"), "libnet");
        add("libmesh", "2.0", "0", Map.of(), "libmesh1");
        add("libbase", "2.8", "0", Map.of("include/base.h", "#include <baseconfig.h>"));
        add("base", "2.8", "0", Map.of("include/baseconfig.h", "typedef int base_t;"), "libbase");
        add(
                "image",
                "8.0",
                "0",
                Map.of(
                        "include/image.h",
                        "#include <base.h>\n#include <zip/api.h>\nbase_t image(void);",
                        "lib/libimage.so",
                        "int image(void) { return 1; }"),
                "libbase",
                "libzip2");
        add("libzip2", "1.3", "0", Map.of("lib/libzip2.so", "int zip;"));
        add("libzip2-devel", "1.3", "0", Map.of("include/zip/api.h", "extern int zip;"), "libzip2");
        add(
                "pdf",
                "1.0",
                "0",
                Map.of(
                        "include/pdf.h", "int pdf_version(void);",
                        "include/pdf_page.h", "#include <base.h>\nbase_t pdf_page(void);",
                        "lib/libpdf.so", "int pdf_version(void) { return 1; } int pdf_page(void) { return 1; }"),
                "libbase");
        Path absent = shared.resolve("libabsent.so.1");
        NativeFiles.HOST.shared(absent, "libabsent.so.1", "int absent(void) { return 1; }");
        NativeFiles.HOST.shared(
                shared.resolve("needy-1.0-0/lib/libneedy.so"),
                "libneedy.so",
                "int absent(void); int needy(void) { return absent(); }",
                absent.toString());
        add("needy", "1.0", "0", Map.of("include/needy.h", "int needy(void);"));
        add("libzlib", "9.1", "0", Map.of("share/zlib", ""));
        add("zlib", "9.1", "0", Map.of("include/zlib.h", "#define ZLIB_VERNUM 0x9100"), "libzlib");
        add(
                "packer",
                "1.0",
                "0",
                Map.of(
                        "include/packer.h",
                        "#include <zlib.h>\nint pack(void);",
                        "lib/libpacker.so",
                        "int pack(void) { return 1; }"),
                "libzlib");
        add(
                "lost",
                "1.0",
                "0",
                Map.of(
                        "include/lost.h",
                        "#include <else/where.h>\nint lost(void);",
                        "lib/liblost.so",
                        "int lost(void) { return 1; }"));
        for (String version : List.of("8d", "9e")) {
            add(
                    "photo",
                    version,
                    "0",
                    Map.of("include/photo.h", "int photo(void);", "lib/libphoto.so", "int photo(void) { return 1; }"));
        }
        addGpuBuilds();
        addPackagesWithScripts();
        add(
                "model",
                "9100",
                "0",
                Map.of(
                        "include/model.h",
                        "int model(void);",
                        "lib/libmodel.so",
                        "int model(void) { return 1; }",
                        "lib/pkgconfig/model.pc",
                        "prefix=${pcfiledir}/../..\nName: model\nDescription: a\nVersion: 0.0.1\nLibs: -L${prefix}/lib -lmodel\nCflags: -I${prefix}/include"),
                "maths");
        add("maths", "1.0", "closed", Map.of("share/closed", ""));
        add("maths", "1.0", "open", Map.of("share/open", ""));
        Trees.write(
                shared.resolve("channel/linux-64/repodata.json"),
                Json.text(Map.of("info", Map.of("subdir", "linux-64"), "packages", INDEX)));
        Trees.write(shared.resolve("channel/noarch/repodata.json"), "{\"packages\": {}}");
    }

    private static void addGpuBuilds() throws IOException {
        Map<String, String> files =
                Map.of("include/forest.h", "int forest(void);", "lib/libforest.so", "int forest(void) { return 1; }");
        add("forest", "1.0", "cpu", files);
        add("boost", "3.0", "cpu", files);
        for (String toolkit : List.of("12", "13")) {
            add("cuda-version", toolkit + ".0", "0", Map.of());
            add("forest", "2.0", "gpu" + toolkit, files, "__cuda >=12", "cuda-version " + toolkit + ".*");
            add("boost", "2.0", "cuda" + toolkit, files, "__cuda >=12", "cuda-version " + toolkit + ".*");
        }
    }

    private static void addPackagesWithScripts() throws IOException {
        add(
                "draw",
                "1.0",
                "0",
                Map.of(
                        "include/draw.h", "int draw(void);",
                        "lib/libdraw.so", "int draw(void) { return 1; }",
                        "lib/libdraw_gpu.so", "int entry(void) { return 1; }",
                        "lib/draw/png.so", "int entry(void) { return 1; }",
                        "lib/draw/plugins.list", "",
                        "bin/list", "ls \"$PREFIX\"/lib/draw/*.so; ls lib/draw/*.so",
                        "bin/.draw-post-link.sh",
                                "chmod +x bin/*; list > \"$PREFIX/lib/draw/plugins.list\"; : > \"$PREFIX/include/draw.h\""),
                "notes");
        add(
                "notes",
                "1.0",
                "0",
                Map.of("bin/.notes-post-link.sh", "sh $PREFIX/bin/list > " + shared.resolve("reached")));
    }

    /** A file that is named like a library is compiled from its text. */
    private static void add(String name, String version, String build, Map<String, String> files, String... depends)
            throws IOException {
        String id = name + "-" + version + "-" + build;
        Path content = shared.resolve(id);
        Trees.write(content.resolve("info/index.json"), "{\"license\": \"MIT\"}");
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = content.resolve(file.getKey());
            if (file.getKey().endsWith(".so")) {
                NativeFiles.HOST.shared(path, path.getFileName().toString(), file.getValue());
            } else {
                Trees.write(path, file.getValue() + "\n");
            }
        }
        Path archive =
                Files.createDirectories(shared.resolve("channel/linux-64")).resolve(id + ".tar.bz2");
        NativeFiles.run("tar", "-C", content, "-cjf", archive, ".");
        INDEX.put(
                id + ".tar.bz2",
                Map.of(
                        "name",
                        name,
                        "version",
                        version,
                        "build",
                        build,
                        "build_number",
                        0,
                        "depends",
                        List.of(depends),
                        "subdir",
                        "linux-64",
                        "size",
                        Files.size(archive),
                        "sha256",
                        Hashes.sha256(archive)));
    }

    private <T> T run(String from, List<String> packages, boolean locked, Function<Engine, T> goal, String... others) {
        List<String> none = List.of();
        PortRequest request = new PortRequest.LongForm(
                "lib", from, null, null, null, none, null, none, null, null, null, none, packages, none, none, none,
                none, null, List.of(), List.of());
        Options options = Options.builder(project)
                .cache(shared.resolve("cache").toString())
                .condaChannel(shared.resolve("channel").toUri().toString())
                .overlayPorts(others.length == 0 ? none : List.of("ports"))
                .locked(locked)
                .ports(Stream.concat(Stream.of(request), Stream.of(others).map(PortRequest.ShortForm::new))
                        .toList())
                .build();
        try (TestHost host = new TestHost(project);
                Engine engine = Engine.open(options, host)) {
            return goal.apply(engine);
        }
    }

    private static Engine lock(Engine engine) {
        engine.lock(new LockOptions(null, false, List.of("x64-linux-dynamic"), null, false));
        return engine;
    }

    private String lock(String from, String... others) throws IOException {
        run(from, List.of(), false, CondaRequestsTest::lock, others);
        return Files.readString(project.resolve("nativeports.lock.json"));
    }

    private Report.Entry install(String from, String... packages) {
        run(from, List.of(packages), false, Engine::install);
        return Json.read(project.resolve("target/nativeports/report.json"), Report.class)
                .ports()
                .get(0);
    }

    @Test
    void headersAndLibraryMayBeInTwoPackagesOfOneVersion() {
        assertThat(install("conda:libdb-devel").libraries())
                .singleElement()
                .asString()
                .endsWith("libdb.so");
        assertThat(install("conda:libdb", "libdb-devel").libraries())
                .singleElement()
                .asString()
                .endsWith("libdb.so");
    }

    @Test
    void aPackageWithNoHeadersIsRefusedAndNeverTakesADependencys() {
        assertThatThrownBy(() -> install("conda:libmesh")).hasMessageContaining("the package libmesh has no headers");
        assertThatThrownBy(() -> install("conda:libdb"))
                .hasMessageContainingAll("has no headers", "the request conda:libdb-devel");
    }

    @Test
    void thePackagesOfMissingHeadersAreFoundAndLocked() throws IOException {
        lock("conda:image");

        assertThat(Files.readString(project.resolve("nativeports.lock.json")))
                .contains("\"base=2.8=0", "\"libzip2-devel=1.3=0");
        Trees.delete(shared.resolve("cache"));
        run("conda:image", List.of(), true, Engine::install);

        Files.delete(project.resolve("nativeports.lock.json"));
        assertThat(install("conda:image").foundVersion()).isEqualTo("8.0");
        assertThat(install("conda:image", "base>=2", "<3").foundVersion()).isEqualTo("8.0");
    }

    @Test
    void aPackageIsFoundForAHeaderThatCouldHaveBeenLeftOut() {
        assertThat(Path.of(install("conda:pdf").prefix(), "include/baseconfig.h"))
                .exists();
    }

    @Test
    void aLibraryThatLacksAnotherIsNotBlamedOnItsHeaders() {
        assertThatThrownBy(() -> install("conda:needy"))
                .hasMessageContainingAll("libabsent.so.1", "add the package that has what it needs")
                .hasMessageNotContaining("name its headers");
    }

    @Test
    void theMachinesHeaderDoesNotStandInForADependencys() {
        assertThat(Path.of("/usr/include/zlib.h")).exists();

        assertThat(Path.of(install("conda:packer").prefix(), "include/zlib.h")).exists();
    }

    @Test
    void aHeaderOfNoKnownPackagePointsToTheSetting() {
        assertThatThrownBy(() -> install("conda:lost"))
                .hasMessageContainingAll("else/where.h", "add the package that has the missing header with packages");
    }

    @Test
    void aCeilingExcludesTheVersionsThatBeginWithIt() throws IOException {
        assertThat(lock("conda:photo<9")).contains("photo=8d=0");
    }

    @Test
    void aGpuBuildIsTakenOnlyByAProjectThatHasTheToolkit() throws IOException {
        Trees.write(project.resolve("ports/cuda/vcpkg.json"), "{\"name\": \"cuda\", \"version\": \"12\"}");
        Trees.write(
                project.resolve("ports/above/vcpkg.json"),
                "{\"name\": \"above\", \"version\": \"1\", \"dependencies\": [\"cuda\"]}");

        assertThat(lock("conda:forest")).contains("forest=1.0=cpu");
        assertThat(lock("conda:forest", "cuda?")).contains("forest=1.0=cpu");
        assertThat(lock("conda:forest", "above")).contains("forest=2.0=gpu13");
        assertThat(lock("conda:forest", "cuda<13")).contains("forest=2.0=gpu12");
        assertThat(lock("conda:boost", "cuda=12")).contains("boost=2.0=cuda12");
        assertThat(lock("conda:boost>=3", "cuda")).contains("boost=3.0=cpu");
    }

    @Test
    void aPluginBesideTheLibraryIsNotLinked() {
        assertThat(install("conda:draw").libraries()).singleElement().asString().endsWith("libdraw.so");
    }

    @Test
    void onlyAScriptThatListsPluginsIsRunAndOnlyItsDataIsKept() {
        Path prefix = Path.of(install("conda:draw").prefix());

        assertThat(prefix.resolve("lib/draw/plugins.list")).hasContent((prefix + "/lib/draw/png.so\n").repeat(2));
        assertThat(prefix.resolve("include/draw.h")).hasContent("int draw(void);");
        assertThat(CondaRecord.filesOf(new CondaPackage("draw=1.0=0", "", null), prefix, Triplet.host()))
                .contains(prefix.resolve("lib/draw/plugins.list"));
        assertThat(prefix.resolve("bin/.draw-post-link.sh")).doesNotExist();
        assertThat(shared.resolve("reached")).doesNotExist();
    }

    @Test
    void aBoundIsOnThePackagesVersion() {
        assertThat(install("conda:model>=9000").foundVersion()).isEqualTo("0.0.1");
        assertThatThrownBy(() -> install("conda:model>=9200")).hasMessageContaining("has no model>=9200");
    }

    @Test
    void aSpecChoosesABuildAndALockOfAnotherChoiceIsNotUsed() {
        run("conda:model", List.of("maths=*=closed"), false, CondaRequestsTest::lock);

        assertThat(Path.of(install("conda:model", "maths=*=closed").prefix(), "share/closed"))
                .exists();
        assertThat(Path.of(install("conda:model", "maths=*=open").prefix(), "share/open"))
                .exists();
        assertThatThrownBy(() -> run("conda:model", List.of("maths=*=open"), true, Engine::install))
                .hasMessageContaining("nativeports.lock.json");
    }

    @Test
    void packagesMustSuitTheKindOfRequest() {
        assertThatThrownBy(() -> install("pkgconfig:zlib", "zlib"))
                .hasMessageContaining("they are for a conda: or apt: port");
        assertThatThrownBy(() -> install("conda:image", "--channel=other"))
                .hasMessageContaining("is not a conda package");
        assertThatThrownBy(() -> install("apt:libz-dev", "a=1"))
                .hasMessageContaining("not the name of a Debian package");
    }
}
