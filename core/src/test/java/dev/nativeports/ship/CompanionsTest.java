package dev.nativeports.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.archive.Archives;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.packaging.Packager;
import dev.nativeports.packaging.spec.PackageSettings;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Requests;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Command;
import dev.nativeports.process.Machine;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each digit of alpha_value() comes from a file that the library opens in another way, and is 0 if that fails. */
class CompanionsTest {
    private static final String FOLDER =
            "META-INF/nativeports/alpha/" + Triplet.host().jarPlatform() + "/";
    private static final String CERTIFICATE = "-----BEGIN CERTIFICATE-----\n";
    private static final String MACHINES_LIST = "/etc/ssl/certs/ca-certificates.crt";
    private static final String ALPHA = """
            #define _GNU_SOURCE
            #include <dlfcn.h>
            #include <stdio.h>
            #include <stdlib.h>
            #include <string.h>
            char table[600] = "PREFIX/share/tables/digit", config[600] = "PREFIX/etc/alpha.conf", closed[600] = "PREFIX/share/closed";
            static int digit(const char *path) { FILE *file = path ? fopen(path, "r") : 0; return file ? fgetc(file) - '0' : 0; }
            static int plugin(const char *path) { void *h = dlopen(path, RTLD_NOW); return h ? ((int (*)(void)) dlsym(h, "entry"))() : 0; }
            int beta(int);
            int alpha_newest(void) { return 0; }
            int alpha_value(void) {
                char path[900], named[900] = "";
                Dl_info self;
                FILE *settings = fopen(config, "r");
                if (settings) fgets(named, sizeof named, settings);
                sprintf(path, "%s.db", table);
                int value = 10 * digit(path) + digit(named);
                value = 10 * value + digit(getenv("ALPHA_EXTRA"));
                dladdr(digit, &self);
                strcpy(strrchr(strcpy(path, self.dli_fname), '/'), "/alpha-modules/one.so");
                return beta(100 * value + 10 * plugin(path) + plugin("libengine.so.2"));
            }
            """;

    @TempDir
    Path folder;

    private ShippingBench bench;
    private TestBuild build;
    private Path prefix;
    private String fields = "\"redistributable\": true";

    @BeforeEach
    void prepare() throws IOException {
        bench = new ShippingBench(folder);
        build = new TestBuild(folder);
        prefix = bench.install("install", 1, true);
    }

    private void install() throws IOException {
        Path lib = prefix.resolve("lib");
        Files.createDirectories(lib.resolve("alpha-modules"));
        bench.compile(
                lib.resolve("libalpha.so.1"),
                ALPHA.replace("PREFIX", prefix.toString()),
                lib + "/libbeta.so.1",
                "-ldl",
                "-Wl,-rpath,$ORIGIN");
        bench.compile(lib.resolve("libcodec.so.1"), "int codec(void) { return 4; }");
        bench.compile(
                lib.resolve("alpha-modules/one.so"),
                "int codec(void); int entry(void) { return codec(); }",
                lib + "/libcodec.so.1",
                "-Wl,-rpath,$ORIGIN/..");
        bench.compile(lib.resolve("libengine.so.2.0"), "int entry(void) { return 5; }");
        Files.createSymbolicLink(lib.resolve("libengine.so.2"), Path.of("libengine.so.2.0"));
        bench.compile(lib.resolve("libunused.so.1"), "int unused;");
        Map<String, String> texts = Map.of(
                "share/tables/digit.db", "1",
                "etc/alpha.conf", prefix + "/fonts/digit",
                "fonts/digit", "2",
                "share/extra/digit", "3",
                "etc/conda/activate.d/alpha.sh",
                        "export ALPHA_EXTRA=\"${CONDA_PREFIX}/share/extra/digit\"\nexport ALPHA_NETWORK=ON\n",
                "share/closed/secret", "6",
                "share/man/man3/alpha.3", "a manual",
                "share/alpha/tool", "#!/bin/sh\n",
                "include/alpha.h", "",
                "lib/alpha-modules/one.a", "");
        for (Map.Entry<String, String> text : texts.entrySet()) {
            Trees.write(prefix.resolve(text.getKey()), text.getValue());
        }
        record(
                "alpha",
                "MIT",
                "lib/libalpha.so.1",
                "lib/alpha-modules/one.so",
                "lib/alpha-modules/one.a",
                "lib/libunused.so.1",
                "etc/alpha.conf",
                "etc/conda/activate.d/alpha.sh",
                "share/man/man3/alpha.3",
                "share/alpha/tool",
                "include/alpha.h");
        record(
                "others",
                "MIT",
                "lib/libbeta.so.1",
                "lib/libcodec.so.1",
                "lib/libengine.so.2.0",
                "share/extra/digit",
                "fonts/digit");
        record("tables", "GPL-3.0-only", "share/tables/digit.db");
        record("closed", "LicenseRef-Acme", "share/closed/secret");
    }

    private void record(String name, String licence, String... files) throws IOException {
        Trees.write(
                prefix.resolve("conda-meta/" + name + "-1-0.json"),
                Json.text(Map.of("license", licence, "files", List.of(files))));
    }

    private InstalledPort port() throws IOException {
        return bench.alpha(prefix, CondaSource.KIND, fields);
    }

    private Bundler.Payload payload(boolean portable, String... excluded) throws IOException {
        build.shipping = new ShipPolicy(List.of(), List.of(), portable, List.of(excluded), true);
        return build.wiring()
                .parts()
                .bundler()
                .payload(List.of(port()), Map.of("alpha", bench.bindings(prefix)), List.of(), Map.of());
    }

    /** The install is gone afterwards. */
    private Path jar(Bundler.Payload payload) throws IOException {
        FileSet files = bench.runtime().classes();
        files.add(payload.files());
        Path jar = bench.jar(files);
        Trees.delete(prefix);
        return jar;
    }

    private static List<String> inPrefix(Bundler.Payload payload) {
        return payload.files().files().keySet().stream()
                .filter(name -> name.startsWith(FOLDER + "prefix/"))
                .map(name -> name.replace(FOLDER + "prefix/", "").replaceAll("[.][0-9a-f]{8}[.]", "."))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLibraryFindsAllThatItOpensAndBringsNothingElse(boolean portable) throws IOException {
        install();
        Bundler.Payload payload = payload(portable);
        Path jar = jar(payload);

        assertThat(inPrefix(payload))
                .containsExactlyInAnyOrder(
                        "share/tables/digit.db",
                        "fonts/digit",
                        "share/extra/digit",
                        "lib/alpha-modules/one.so",
                        "lib/libcodec.so.1",
                        "lib/libengine.so.2");
        assertThat(payload.lines())
                .anyMatch(line -> line.matches("alpha brings data and plugins: .*lib/alpha-modules .*"));
        assertThat(payload.warnings().toString())
                .contains("share/closed/secret (LicenseRef-Acme", "digit.db (GPL-3.0-only");
        assertThat(bench.run(jar, "call")).contains("value 12345");

        for (Path file : Trees.files(folder.resolve("extracted"))) {
            if (file.endsWith("digit.db")) {
                Files.writeString(file, "99");
            } else if (file.endsWith("fonts/digit")) {
                Files.delete(file);
            }
        }
        assertThat(bench.run(jar, "call")).contains("value 12345");

        Path moved = Files.move(folder.resolve("extracted"), folder.resolve("moved"));
        assertThat(bench.run(jar, "-Dorg.bytedeco.javacpp.cachedir=" + moved, "call"))
                .contains("value 12345");
    }

    @Test
    void samplesAndHeadersAreDataWhereTheLibraryNamesTheirFolder() throws IOException {
        install();
        Trees.write(
                prefix.resolve("etc/alpha.conf"),
                prefix + "/share/alpha/samples\n" + prefix + "/share/alpha/include\n" + prefix + "/include\n");
        List<String> files = List.of(
                "share/alpha/samples/one.tmpl", "share/alpha/include/kernel.h", "share/alpha/other/samples/two.tmpl");
        for (String file : files) {
            Trees.write(prefix.resolve(file), "");
        }
        record("alpha", "MIT", "lib/libalpha.so.1", files.get(0), files.get(1), files.get(2));

        assertThat(inPrefix(payload(true)))
                .contains(files.get(0), files.get(1))
                .doesNotContain(files.get(2), "include/alpha.h");
    }

    @Test
    void aPluginMayHaveAnyEndingAndAProgramIsNone() throws IOException {
        install();
        Path modules = prefix.resolve("lib/alpha-modules");
        bench.compile(modules.resolve("two.model"), "int entry;");
        Files.copy(Path.of("/bin/true"), modules.resolve("helper"), StandardCopyOption.COPY_ATTRIBUTES);
        record("alpha", "MIT", "lib/libalpha.so.1", "lib/alpha-modules/two.model", "lib/alpha-modules/helper");

        assertThat(inPrefix(payload(true)))
                .contains("lib/alpha-modules/two.model")
                .doesNotContain("lib/alpha-modules/helper");
    }

    @Test
    void aPortsVariableIsSpareWhereTheLibraryHasThePathWrittenIn() throws IOException {
        install();
        fields += """
                , "runtime": {"carry": {"data": ["etc/alpha.conf", "fonts"],
                  "environment": {"ALPHA_CONFIG": "${folder}/etc/alpha.conf", "ALPHA_FONTS": "${folder}/fonts"}}}""";

        String descriptor =
                new String(payload(true).files().contents().get(FOLDER + "port.properties"), StandardCharsets.UTF_8);

        assertThat(descriptor)
                .contains("prefixSpareVariable.ALPHA_CONFIG=", "environment.ALPHA_FONTS=")
                .doesNotContain("environment.ALPHA_CONFIG=");
    }

    @Test
    void allThatLiesInAFolderWhichTheLibraryNamesIsUnpackedInAnyLocale() throws IOException {
        List<String> names = List.of(
                ".hidden",
                "back\\slash",
                "gr\u00fc\u00df/\u65e5",
                "x.py",
                "authors.csv",
                "LICENSE_TYPES.csv",
                "samples/kick.wav",
                "x.class",
                "x.java",
                "CVS/a",
                "b~",
                "v1/f",
                "test/listed");
        Path data = prefix.resolve("share/alpha");
        for (String name : names) {
            Trees.write(data.resolve(name), "1");
        }
        Files.createSymbolicLink(data.resolve("current"), Path.of("v1"));
        Files.createSymbolicLink(data.resolve("self"), Path.of("."));
        Files.createSymbolicLink(data.resolve("\u00e9"), Path.of("gr\u00fc\u00df/\u65e5"));
        Trees.write(data.resolve("index"), "\0" + data + "/v1/f" + "\0".repeat(300));
        Trees.write(data.resolve("test/other"), "1");
        String opened = Stream.concat(names.stream(), Stream.of("current/f", "\u00e9"))
                .map(name -> "has(\"" + name.replace("\\", "\\\\") + "\")")
                .collect(Collectors.joining(" + "));
        bench.compile(prefix.resolve("lib/libalpha.so.1"), """
                #include <stdio.h>
                char data[600] = "%s", text[900];
                static FILE *in(const char *name) { char path[900]; sprintf(path, "%%s/%%s", data, name); return fopen(path, "r"); }
                static int has(const char *name) { return !!in(name); }
                int alpha_newest(void) { return 0; }
                int alpha_value(void) {
                    fread(text, 1, 800, in("index"));
                    return %s + 100 * !!fopen(text + 1, "r") + 1000 * has("test/other");
                }
                """.formatted(data, opened));
        record("alpha", "MIT", "lib/libalpha.so.1");
        fields += ", \"runtime\": {\"carry\": {\"data\": [\"share/alpha/test/listed\"]}}";
        Bundler.Payload payload = payload(true);
        Path jar = jar(payload);

        assertThat(inPrefix(payload))
                .allMatch(name -> name.matches("(renamed-files|share/alpha)/[\\w/]+([.](py|csv|wav))?"));
        Command program = bench.java(List.of(jar), "call").env("LC_ALL", "C");
        assertThat(bench.output(program)).contains("value 115");

        Path unpacked = Trees.files(folder.resolve("extracted")).stream()
                .filter(file -> file.endsWith("v1/f"))
                .findFirst()
                .orElseThrow()
                .getParent();
        Trees.delete(unpacked);
        Files.createFile(unpacked);
        assertThat(bench.output(program)).contains("value 115");
    }

    @Test
    void aLibraryMayAddItsVersionToAFolder() throws IOException {
        Trees.write(prefix.resolve("share/alpha-2/digit"), "7");
        Trees.write(prefix.resolve("share/alpha-tools/digit"), "8");
        bench.compile(prefix.resolve("lib/libalpha.so.1"), """
                #include <stdio.h>
                char data[600] = "%s/share/alpha", path[900];
                int alpha_newest(void) { return 0; }
                int alpha_value(void) { sprintf(path, "%%s-2/digit", data); return fgetc(fopen(path, "r")) - '0'; }
                """.formatted(prefix));
        record("alpha", "MIT", "lib/libalpha.so.1");
        Bundler.Payload payload = payload(true);

        assertThat(inPrefix(payload)).containsExactly("share/alpha-2/digit");
        assertThat(bench.run(jar(payload), "call")).contains("value 7");
    }

    @Test
    void anotherDistributionsListOfAuthoritiesMeansTheMachines() throws IOException {
        bench.compile(prefix.resolve("lib/libalpha.so.1"), """
                #include <stdio.h>
                int alpha_newest(void) { return 0; }
                int alpha_value(void) {
                    FILE *list = fopen("/etc/pki/tls/cert.pem", "re");
                    return list && !fopen("/etc/pki/tls/other.pem", "r") && !fseek(list, 0, SEEK_END) ? ftell(list) : 0;
                }
                """);
        record("alpha", "MIT", "lib/libalpha.so.1");

        assertThat(bench.run(jar(payload(true)), "call").strip())
                .isEqualTo("value " + Files.size(Path.of(MACHINES_LIST)));
    }

    @Test
    void modulesBesideTheLibraryTravelIfNoLinkerWouldFindThemOrItNamesThem() throws IOException {
        bench.compile(prefix.resolve("lib/libalpha.so.1"), """
                int alpha_newest(void) { return 0; }
                int alpha_value(void) { return 0; }
                const char *cursors(void) { return "libcursors"; }
                """);
        List<String> others = List.of("lib/driver.so", "lib/libcursors.so.2", "lib/libunused.so.1");
        for (String path : others) {
            bench.compile(prefix.resolve(path), "int entry;");
        }
        record("alpha", "MIT", "lib/libalpha.so.1", others.get(1), others.get(2));
        record("sql-driver", "MIT", others.get(0));
        assertThat(inPrefix(payload(true))).containsExactly(others.get(1));

        fields += ", \"runtime\": {\"carry\": {\"packages\": [\"sql-driver\"]}}";
        assertThat(inPrefix(payload(true))).containsExactlyInAnyOrder(others.get(0), others.get(1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPluginFindsItsHelperInAnotherFolderAndOneThatCannotLoadIsNamed(boolean portable) throws IOException {
        install();
        Path modules = prefix.resolve("lib/alpha-modules");
        Path helper = bench.compile(
                Files.createDirectory(modules.resolve("helpers")).resolve("libhelp.so.1"),
                "int help(void) { return 7; }");
        Path absent = bench.compile(folder.resolve("libabsent.so.1"), "int help(void) { return 0; }");
        String plugin = "int help(void); int entry(void) { return help(); }";
        bench.compile(modules.resolve("one.so"), plugin, helper.toString(), "-Wl,-rpath,$ORIGIN/helpers");
        bench.compile(modules.resolve("two.so"), plugin, absent.toString());
        record(
                "alpha",
                "MIT",
                "lib/alpha-modules/one.so",
                "lib/alpha-modules/two.so",
                "lib/alpha-modules/helpers/libhelp.so.1",
                "lib/libalpha.so.1",
                "etc/alpha.conf",
                "etc/conda/activate.d/alpha.sh");
        Bundler.Payload payload = payload(portable);

        assertThat(payload.lines())
                .contains("alpha leaves out the plugin lib/alpha-modules/two.so, which needs libabsent.so.1");
        assertThat(bench.run(jar(payload), "call")).contains("value 12375");
    }

    @Test
    void anExclusionThatMatchesNothingIsWarnedOf() throws IOException {
        install();
        fields += ", \"runtime\": {\"carry\": {\"data\": [\"fonts\"]}}";
        build.shipping = new ShipPolicy(List.of(), List.of(), true, List.of("./fonts/", "share/nothing"), true);
        Bundler bundler = build.wiring().parts().bundler();
        assertThat(bundler.idleExclusions()).isEmpty();

        Bundler.Payload payload =
                bundler.payload(List.of(port()), Map.of("alpha", bench.bindings(prefix)), List.of(), Map.of());

        assertThat(payload.files().files().keySet()).noneMatch(name -> name.endsWith("fonts/digit"));
        assertThat(bundler.idleExclusions()).singleElement().asString().contains("share/nothing");
    }

    @Test
    void binaryDataNamesTheSystemsPathsAndNoCacheIsCarried() throws IOException {
        install();
        Trees.write(prefix.resolve("share/alpha/index"), "\0" + prefix + "/share/tabs\0end");
        Trees.write(prefix.resolve("var/cache/alpha/seen"), "");
        Trees.write(prefix.resolve("etc/alpha.conf"), prefix + "/var/cache/alpha");
        record("alpha", "MIT", "lib/libalpha.so.1", "share/alpha/index");

        Bundler.Payload payload = payload(true);

        assertThat(new String(
                        payload.files().contents().get(FOLDER + "prefix/share/alpha/index"), StandardCharsets.UTF_8))
                .matches("\0/usr/share/tabs\0+end")
                .hasSize((int) Files.size(prefix.resolve("share/alpha/index")));
        assertThat(inPrefix(payload)).noneMatch(path -> path.startsWith("var/"));
    }

    @Test
    void aLibraryThatLooksBesideTheProgramIsWarnedOfAndAVariableLeadsItThere() throws IOException {
        Path modules = Files.createDirectories(prefix.resolve("lib/alpha-modules"));
        bench.compile(modules.resolve("one.so"), "int entry;");
        Files.writeString(modules.resolve("list"), "7");
        bench.compile(prefix.resolve("lib/libalpha.so.1"), """
                #include <stdio.h>
                #include <stdlib.h>
                int alpha_newest(void) { return 0; }
                int alpha_value(void) { return fgetc(fopen(getenv("ALPHA_LIST") ?: "/proc/self/exe", "r")) - '0'; }
                """);
        record("alpha", "MIT", "lib/libalpha.so.1", "lib/alpha-modules/one.so", "lib/alpha-modules/list");
        String advice = "\"runtime\": {\"carry\": {\"environment\": {\"VARIABLE\": \"${folder}/alpha-modules/list\"}}}";

        assertThat(payload(true).warnings().toString()).contains("looks beside the running program", advice);

        fields += ", " + advice.replace("VARIABLE", "ALPHA_LIST");
        assertThat(bench.run(jar(payload(true)), "call")).contains("value 7");
    }

    @Test
    void aListOfPluginsThatCouldNotBeWrittenIsWarnedOf() throws IOException {
        install();
        Trees.write(prefix.resolve("bin/.alpha-post-link.sh"), "$PREFIX/bin/lister");
        record("alpha", "MIT", "lib/libalpha.so.1", "lib/alpha-modules/one.so", "bin/.alpha-post-link.sh");
        assertThat(payload(true).warnings().toString()).doesNotContain("post-link");

        Trees.write(prefix.resolve("bin/lister"), "");
        assertThat(payload(true).warnings().toString())
                .contains("alpha may not find its plugins", "bin/.alpha-post-link.sh");
    }

    @Test
    void eachOfTwoVersionsIsCalledByItsOwnPluginAndHiddenFromTheProcess() throws IOException {
        List<String> arguments = new ArrayList<>();
        for (int version : List.of(1, 2)) {
            Path lib = Files.createDirectories(folder.resolve("v" + version + "/lib"));
            bench.compile(lib.resolve("plugin.so"), "int base(void); int entry(void) { return 10 * base(); }");
            bench.compile(lib.resolve("libbeta.so.1"), "int beta;");
            bench.compile(
                    lib.resolve("libalpha.so.1"),
                    """
                    #define _GNU_SOURCE
                    #include <dlfcn.h>
                    int base(void) { return %d; }
                    int alpha_newest(void) { return 0; }
                    int alpha_value(void) {
                        void *plugin = dlopen("%s", RTLD_NOW);
                        return plugin ? ((int (*)(void)) dlsym(plugin, "entry"))() + !!dlsym(dlopen(0, RTLD_NOW), "base") : -1;
                    }
                    """.formatted(version, lib.resolve("plugin.so")),
                    "-ldl",
                    "-Wl,-z,now");
            build.shipping = new ShipPolicy(List.of(), List.of(), true);
            InstalledPort port = bench.alpha(lib.getParent(), SourceKind.SYSTEM, fields);
            FileSet files = bench.runtime().classes();
            files.add(build.wiring()
                    .parts()
                    .bundler()
                    .payload(List.of(port), Map.of("alpha", bench.bindings(lib.getParent())), List.of(), Map.of())
                    .files());
            arguments.add(bench.jar(files).toString());
        }

        assertThat(bench.run(Path.of(arguments.get(0)), "-Dsample.other=" + arguments.get(1), "loaders")
                        .lines())
                .containsExactly("value 10", "value 20");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/usr/share/misc/table", "/usr/share//misc//table", "/usr//lib/../share/./misc/table"})
    void theBuildNamesWhatADebianLibraryLeavesBehind(String spelling) throws IOException {
        prefix = bench.install("image/usr", 1, true);
        bench.compile(
                prefix.resolve("lib/libalpha.so.1"),
                "char *alpha_value = \"" + spelling + "\", *alpha_newest = \"/usr/share/locale\";");
        Files.createDirectories(prefix.resolve("lib/alpha-modules"));
        bench.compile(prefix.resolve("lib/alpha-modules/one.so"), "int one;");
        Trees.write(prefix.resolve("share/misc/table.db"), "");
        Trees.write(prefix.resolve("share/locale/de/alpha.mo"), "");
        Path records = folder.resolve("image/var/lib/dpkg");
        Trees.write(records.resolve("status"), """
                Package: libalpha1
                Status: install ok installed
                Version: 1
                Depends: alpha-data (= 1)

                Package: alpha-data
                Status: install ok installed
                Version: 1
                """);
        Trees.write(records.resolve("info/libalpha1.list"), "/usr/lib/libalpha.so.1\n/usr/lib/alpha-modules/one.so\n");
        Trees.write(
                records.resolve("info/alpha-data.list"), "/usr/share/misc/table.db\n/usr/share/locale/de/alpha.mo\n");
        InstalledPort port = bench.alpha(prefix, AptSource.KIND, fields);

        assertThat(LeftBehind.warnings(port, Companions.none(""), build.machine).toString())
                .contains(
                        "\"plugins\": [\"alpha-modules/*.so*\"], \"data\": [\"share/misc/table.db\"]",
                        "this machine lacks alpha-data, libalpha1 too",
                        "apt-get install alpha-data libalpha1");
        assertThat(LeftBehind.ofUnpacked(port, build.machine)).hasSize(1);

        build.machine = new Machine(Map.of(), folder.resolve("image"));
        assertThat(LeftBehind.warnings(port, Companions.none(""), build.machine).toString())
                .contains("apt-get install alpha-data libalpha1")
                .doesNotContain("lacks");
        assertThat(LeftBehind.ofUnpacked(port, build.machine)).isEmpty();
    }

    @Test
    void oneOfManyFilesIsRestoredWhenItIsGone() throws IOException {
        install();
        for (int i = 0; i < 120; i++) {
            Trees.write(prefix.resolve("share/tables/digit/" + i), "");
        }
        Path jar = jar(payload(true));
        bench.run(jar, "call");
        List<Path> tables = Trees.files(folder.resolve("extracted")).stream()
                .filter(file -> file.endsWith("digit.db"))
                .toList();
        Files.delete(tables.get(0));

        assertThat(bench.run(jar, "call")).contains("value 12345");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLibraryThatIsBothLinkedAndOpenedByNameIsLoadedOnce(boolean portable) throws IOException {
        Path beta = bench.compile(prefix.resolve("lib/libbeta.so.1"), """
                #include <dlfcn.h>
                int beta(void) { void *other = dlopen("libalpha.so.1", RTLD_NOW); return other ? *(int *) dlsym(other, "state") : 0; }
                """, "-ldl", "-Wl,-rpath,$ORIGIN");
        bench.compile(
                prefix.resolve("lib/libalpha.so.1"),
                "int state, beta(void); int alpha_newest(void) { return 0; } int alpha_value(void) { state = 7; return beta(); }",
                beta.toString());
        Bundler.Payload payload = payload(portable);

        assertThat(inPrefix(payload)).isEmpty();
        assertThat(bench.run(jar(payload), "call")).contains("value 7");
    }

    @Test
    void aProjectExcludesMore() throws IOException {
        install();
        Bundler.Payload payload = payload(true, "share/tables", "lib/*-modules/");

        assertThat(inPrefix(payload))
                .containsExactlyInAnyOrder("fonts/digit", "share/extra/digit", "lib/libengine.so.2");
        assertThat(bench.run(jar(payload), "call")).contains("value 2305");
    }

    @Test
    void aFolderThatIsTooLongForTheLibraryIsPassedOver() throws IOException {
        install();
        Path jar = jar(payload(true));

        assertThat(bench.run(
                        jar,
                        "-Dorg.bytedeco.javacpp.cachedir=" + folder.resolve("x".repeat(240)),
                        "-Duser.home=" + folder.resolve("home"),
                        "call"))
                .contains("value 12345");
    }

    @Test
    void aSelfContainedLibraryGetsNoPrefix() throws IOException {
        Trees.write(prefix.resolve("share/doc/alpha/guide.txt"), "");
        Trees.write(prefix.resolve("lib/pkgconfig/alpha.pc"), "prefix=" + prefix);

        assertThat(payload(false).files().contents().keySet()).noneMatch(name -> name.contains("prefix"));
    }

    @Test
    void aPortsPackageHasWhatTheLibrarysOwnPackageHad() throws IOException {
        install();
        Path root = unpackedDeb(null);

        assertThat(root.resolve("usr/lib/libalpha1/lib/alpha-modules/one.so")).isRegularFile();
        assertThat(root.resolve("usr/lib/libalpha1/etc/alpha.conf")).hasContent("/usr/fonts/digit");
        assertThat(library(root)).contains("\0/usr/lib/libalpha1/etc/alpha.conf\0", "/usr/share/tables/digit\0");
    }

    @Test
    void aPackageOfAPrivatePrefixHasAll() throws IOException {
        install();
        Path root = unpackedDeb("/opt/acme");

        assertThat(root.resolve("opt/acme/share/tables/digit.db")).hasContent("1");
        assertThat(root.resolve("opt/acme/etc/alpha.conf")).hasContent("/opt/acme/fonts/digit");
        assertThat(root.resolve("opt/acme/lib/libengine.so.2")).exists();
        assertThat(library(root)).contains("/opt/acme/share/tables/digit\0");
    }

    /** alpha_value() is the size of its list of authorities, which is negative if the variable is set. */
    private void installTls(int certificates) throws IOException {
        Trees.write(prefix.resolve("ssl/cacert.pem"), CERTIFICATE.repeat(certificates));
        bench.compile(prefix.resolve("lib/libalpha.so.1"), """
                #include <stdlib.h>
                #include <sys/stat.h>
                char list[600] = "%s/ssl/cacert.pem";
                int alpha_newest(void) { return 0; }
                int alpha_value(void) { struct stat s; return stat(list, &s) ? 0 : getenv("ALPHA_LIST") ? -s.st_size : s.st_size; }
                """.formatted(prefix));
        fields += """
                , "runtime": {"carry": {"data": ["ssl/cacert.pem"], "environment": {"ALPHA_LIST": "${folder}/ssl/cacert.pem"}}}""";
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theMachinesAuthoritiesServeWithNoVariable(boolean portable) throws IOException {
        installTls(100);
        Bundler.Payload payload = payload(portable);

        assertThat(inPrefix(payload)).containsExactly("ssl/cacert.pem");
        assertThat(bench.run(jar(payload), "call").strip()).isEqualTo("value " + Files.size(Path.of(MACHINES_LIST)));
    }

    @Test
    void aProjectsOwnFewAuthoritiesStay() throws IOException {
        installTls(2);

        assertThat(bench.run(jar(payload(true)), "call").strip()).isEqualTo("value " + 2 * CERTIFICATE.length());
    }

    @ParameterizedTest
    @CsvSource({",usr/lib/libalpha1", "/opt/acme,opt/acme"})
    void aPackageLinksToTheDistributionsAuthorities(String installPrefix, String place) throws IOException {
        installTls(100);
        Path deb = deb(installPrefix);

        assertThat(NativeFiles.run("dpkg-deb", "--contents", deb))
                .contains(place + "/ssl/cacert.pem -> " + MACHINES_LIST);
        assertThat(NativeFiles.run("dpkg-deb", "--field", deb, "Depends")).contains("ca-certificates");
    }

    private Path unpackedDeb(String installPrefix) throws IOException {
        Archives.unpack(deb(installPrefix), folder.resolve("root"));
        return folder.resolve("root");
    }

    private Path deb(String installPrefix) throws IOException {
        Trees.write(prefix.resolve("include/alpha.h"), "");
        PackageSettings settings = new PackageSettings("A <a@example.org>", null, Instant.EPOCH, installPrefix);
        return new Packager(build.machine, List::of, build.wiring().prefixes(), build.log, settings)
                .write(Packager.Kind.DEB, List.of(port()), build.triplet, false, null, folder.resolve("debs"))
                .get(0);
    }

    private static String library(Path root) throws IOException {
        Path file = Trees.files(root).stream()
                .filter(each -> each.endsWith("libalpha.so.1"))
                .findFirst()
                .orElseThrow();
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }

    @Test
    void aFolderOfCodeFindsTheDataThatItInstalls() throws IOException {
        Trees.write(folder.resolve("own/own.h"), "int own(void);\n");
        Trees.write(folder.resolve("own/words.txt"), "installed words");
        Trees.write(folder.resolve("own/own.c"), """
                #include <stdio.h>
                int own(void) { return 1; }
                __attribute__((constructor)) static void start(void) {
                    char line[99];
                    FILE *file = fopen(DATA "/words.txt", "r");
                    puts(file ? fgets(line, sizeof line, file) : "no data");
                    fflush(stdout);
                }
                """);
        Trees.write(folder.resolve("own/Makefile"), """
                libown.so: own.c
                \t$(CC) -shared -fPIC -DDATA='"$(PREFIX)/share/own"' own.c -Wl,-soname,$@ -o $@
                install: libown.so
                \tinstall -D -t $(PREFIX)/lib libown.so
                \tinstall -D -m 644 -t $(PREFIX)/include own.h
                \tinstall -D -m 644 -t $(PREFIX)/share/own words.txt
                """);
        build.requests = Requests.parseList("folder:" + folder.resolve("own"));
        Path jar = bench.jar(
                build.wiring().build().bind(folder.resolve("target/classes")).classes());
        Trees.delete(build.cache);

        assertThat(bench.run(jar, "own")).contains("installed words", "available true");
    }
}
