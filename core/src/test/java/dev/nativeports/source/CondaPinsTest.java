package dev.nativeports.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.goal.Wiring;
import dev.nativeports.port.Request;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The {@code pin} goal on packages made here, with a script in the client's place. {@code PinIT} uses the real one. */
@NotQuick("each test compiles the libraries of a channel")
class CondaPinsTest extends OnSourceBench {
    private static final List<Request> DEMO = List.of(Request.of("demo"));
    private static final String PORTFILE = """
            {"formatVersion":1,   "$comment": "é", "probe": {"header": "demo.h", "libraries": ["demo"],
                "features": {"extra": {"libraries": ["demo_extra"]}}},
              "sources": {"conda": [
                %s
              ], "apt": [ {"packages": ["libdemo-dev"]} ]}}
            """;

    private Path portfile;

    @BeforeEach
    void makeChannel() throws IOException {
        bench.sh("""
                mkdir -p bin all demo/lib/plugins demo/bin headers/include base-version/info
                touch headers/include/demo.h base-version/info/index.json
                library() { mkdir -p $1/lib; out=$1/lib/$2; shift 2
                  echo 'int x;' | gcc -shared -fPIC -o $out -Wl,-soname,${out##*/} -Lall -xc - -xnone -Wl,--no-as-needed "$@"; cp $out all; }
                for name in deep base optional program unbound plugged; do library $name lib$name.so.1; done
                library direct libdirect.so.1.0 -l:libdeep.so.1; ln -s libdirect.so.1.0 direct/lib/libdirect.so.1
                library demo libdemo.so -l:libdirect.so.1.0 -l:libbase.so.1
                library demo libdemo_extra.so -l:liboptional.so.1
                library demo libdemo_other.so -l:libunbound.so.1
                library demo plugins/plugin.so -l:libplugged.so.1
                for name in demo headers base-version direct deep base optional program unbound plugged; do
                  tar -C $name -cf $name-2.1-h0_0.tar.bz2 .
                done
                """);
        Trees.write(bench.folder.resolve("bin/micromamba"), """
                #!/bin/sh
                packages=$PWD/$CONDA_PKGS_DIRS
                cd '%s'
                echo "glibc $CONDA_OVERRIDE_GLIBC: $*" >> calls
                case "$CONDA_SUBDIR $*" in
                  osx*) echo '{"solver_problems": []}'; exit 1;;
                  *--dry-run*) cat answer;;
                  *) cp *.tar.bz2 "$packages";;
                esac
                """.formatted(bench.folder));
        bench.sh("chmod +x bin/micromamba");
        bench.environment.put("PATH", bench.folder.resolve("bin") + ":/usr/bin:/bin");
        List<String> others =
                List.of("headers base-version direct deep base optional program unbound plugged".split(" "));
        List<String> records = new ArrayList<>(List.of(record("demo", "\"" + String.join("\", \"", others) + "\"")));
        others.forEach(name -> records.add(record(name, "\"__glibc >=2.24\"")));
        Trees.write(bench.folder.resolve("answer"), "{\"actions\": {\"FETCH\": " + records + "}}");

        Trees.write(bench.folder.resolve("ports/base/vcpkg.json"), "{\"name\": \"base\", \"version\": \"1\"}");
        Trees.write(bench.folder.resolve("ports/base/portfile.json"), """
                {"formatVersion": 1, "probe": {"header": "base.h", "libraries": ["base"]}}""");
        Trees.write(bench.folder.resolve("ports/demo/vcpkg.json"), """
                {"name": "demo", "version": "2", "license": "MIT", "dependencies": ["base"],
                 "features": {"extra": {"description": "More"}}}""");
        portfile = bench.folder.resolve("ports/demo/portfile.json");
    }

    @Test
    void aStubGetsWhatItsLibrariesLoadAndTheRestOfTheFileStays() throws IOException {
        entries("{`platform`: `x64-linux`, `$why`: `kept`, `solve`: [`demo>=2`, `headers`, `base-version=1`]}");
        assertThatThrownBy(() -> wiring().lint().run(DEMO)).hasMessageContaining("the goal pin");

        wiring().pin().run(DEMO);

        JsonValue entry = entry(0);
        assertThat(JsonPaths.texts(entry, "packages.*.spec"))
                .map(spec -> spec.replace("=2.1=h0_0", ""))
                .containsExactly("demo", "headers", "direct", "deep", "optional", "plugged");
        assertThat(entry.itemsOf("packages"))
                .map(one -> one.stringOf("feature"))
                .containsExactly(null, null, null, null, "extra", null);
        assertThat(JsonPaths.texts(entry, "packages.*.sha256")).startsWith(hash("demo"), hash("headers"));
        assertThat(entry.members().keySet()).containsExactly("platform", "glibc", "$why", "solve", "packages");
        assertThat(entry.stringOf("glibc")).isEqualTo("2.24");
        String[] around = PORTFILE.split("%s", -1);
        String written = Files.readString(portfile);
        assertThat(written).startsWith(around[0] + "{\n      \"platform\"").endsWith("\n    }" + around[1]);
        wiring().lint().run(DEMO);

        wiring().pin().run(DEMO);
        assertThat(portfile).hasContent(written);
        assertThat(String.join("\n", bench.log.lines())).contains("demo for x64-linux: demo=2.1=h0_0 is up to date");
    }

    @Test
    void anEntryKeepsItsSeriesItsVariantItsGlibcAndWhatItWasBuiltFor() throws IOException {
        entries("""
                {`platform`: `x64-linux`, `version`: `2.0`, `glibc`: `2.28`, `facts`: {`base`: `12`},
                 `privateLibraries`: [`libdeep.so.1`, `libstdc++.so.6`],
                 `packages`: [{`spec`: `demo=2.0.9=nompi_h0123abc_4`, `sha256`: `0`},
                              {`spec`: `program=1=0`, `sha256`: `0`, `feature`: `!extra`}]}""");

        wiring().pin().run(DEMO);

        assertThat(bench.sh("cat calls"))
                .containsPattern("glibc 2.28: .* demo=2[.][*]=nompi_[*] program base-version=12\n");
        assertThat(entry(0).stringOf("version")).isEqualTo("2.1");
        assertThat(JsonPaths.texts(entry(0), "privateLibraries.*")).containsExactly("libdeep.so.1");
        assertThat(JsonPaths.texts(entry(0), "packages.*.feature")).containsExactly("!extra", "extra");
    }

    @Test
    void anEntryThatFailsStaysAndTheOthersAreWritten() throws IOException {
        String absent = "{`platform`:`arm64-osx`,`solve`:[`demo`]}";
        entries(absent + ", {`platform`: `x64-linux`, `solve`: [`demo`]}, {`platform`: `linux`, `solve`: [`demo`]},"
                + "{`platform`: `x64-linux`, `solve`: [`demo`], `privateLibraries`: [`libgone.so.3`]}");
        Files.writeString(portfile, Files.readString(portfile).replace("\n", "\r\n"));

        assertThatThrownBy(() -> wiring().pin().run(DEMO))
                .hasMessageContainingAll(
                        "conda-forge has no demo for arm64-osx",
                        "expected an architecture and a system",
                        "libgone.so.3, which demo=2.1=h0_0 does not load");

        assertThat(Files.readString(portfile))
                .contains(absent.replace('`', '"'))
                .doesNotContainPattern("[^\r]\n");
        assertThat(entry(1).itemsOf("packages")).isNotEmpty();
    }

    @Test
    void aFileWithAnotherHashThanTheIndexGivesIsNotPinned() throws IOException {
        entries("{`platform`: `x64-linux`, `solve`: [`demo`]}");
        String before = Files.readString(portfile);
        bench.sh("echo more >> deep-2.1-h0_0.tar.bz2");

        assertThatThrownBy(() -> wiring().pin().run(DEMO)).hasMessageContainingAll("deep-2.1-h0_0", hash("deep"));

        assertThat(portfile).hasContent(before);
    }

    private void entries(String json) throws IOException {
        Trees.write(portfile, PORTFILE.formatted(json.replace('`', '"')));
    }

    private JsonValue entry(int index) {
        return JsonPaths.select(Json.tree(portfile), "sources.conda.*").get(index);
    }

    private Wiring wiring() {
        TestBuild build = new TestBuild(bench.folder, bench.cache, bench.log);
        build.machine = new Machine(bench.environment, bench.root);
        return build.wiring();
    }

    private String record(String name, String depends) {
        return "{\"name\": \"%s\", \"version\": \"2.1\", \"build\": \"h0_0\", \"sha256\": \"%s\", \"depends\": [%s]}"
                .formatted(name, hash(name), depends);
    }

    private String hash(String name) {
        return Hashes.sha256(bench.folder.resolve(name + "-2.1-h0_0.tar.bz2"));
    }
}
