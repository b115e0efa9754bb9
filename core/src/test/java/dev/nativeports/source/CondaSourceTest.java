package dev.nativeports.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.conda.CondaChannel;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Packages made here, handed over by a script in the client's place. The integration tests use the real client. */
class CondaSourceTest extends OnSourceBench {
    private static final SourceKind CONDA = CondaSource.KIND;
    private static final String PLACEHOLDER = "/build/" + "placehold_".repeat(20);

    private String hash;

    @BeforeEach
    void makePackage() throws IOException {
        Trees.write(bench.folder.resolve("pkg/info/paths.json"), """
                {"paths": [{"_path": "lib/libdemo.so", "file_mode": "binary", "prefix_placeholder": "%1$s"},
                           {"_path": "etc/demo.conf", "file_mode": "text", "prefix_placeholder": "%1$s"}]}
                """.formatted(PLACEHOLDER));
        Trees.write(bench.folder.resolve("pkg/etc/demo.conf"), "home=" + PLACEHOLDER + "/etc");
        Trees.write(bench.folder.resolve("pkg/info/licenses/COPYING"), "terms");
        Trees.write(
                bench.folder.resolve("demo.c"),
                "int newer(void); const char *demo(void) { return newer() ? \"%1$s/a:%1$s/b\" : 0; }"
                        .formatted(PLACEHOLDER));
        bench.sh("""
                mkdir pkg/lib old bin
                echo 'int newer(void) { return 1; }' | gcc -shared -fPIC -xc - -o pkg/lib/libbase.so.6.1 -Wl,-soname,libbase.so.6
                echo 'int older;' | gcc -shared -fPIC -xc - -o old/libbase.so.6 -Wl,-soname,libbase.so.6
                ln -s libbase.so.6.1 pkg/lib/libbase.so.6
                gcc -shared -fPIC demo.c pkg/lib/libbase.so.6 -o pkg/lib/libdemo.so '-Wl,-rpath,$ORIGIN'
                tar -C pkg -cf demo-2.1-h0_0.tar.bz2 .
                printf '#!/bin/sh\\necho "$@" >> "%s/calls"; cp "%s/demo-2.1-h0_0.tar.bz2" "$CONDA_PKGS_DIRS"' "$PWD" "$PWD" > bin/micromamba
                chmod +x bin/micromamba
                """);
        hash = Hashes.sha256(bench.folder.resolve("demo-2.1-h0_0.tar.bz2"));
        bench.environment.put("PATH", bench.folder.resolve("bin") + ":/usr/bin:/bin");
        bench.environment.keySet().removeAll(List.of("CONDA_EXE", "MAMBA_EXE", "PIXI_EXE", "HOME"));
    }

    @Test
    void theFinalPrefixIsWrittenInAndAPrivateLibraryBeatsOneAlreadyLoaded() throws IOException {
        bench.cache = bench.folder.resolve("a cache");
        entry("demo=2.1=h0_0", hash);

        Path prefix = bench.install(CONDA).prefix();

        assertThat(bench.offer(CONDA).version()).isEqualTo("2.1");
        assertThat(prefix.resolve("etc/demo.conf")).hasContent("home=" + prefix + "/etc");
        assertThat(prefix.resolve("share/licenses/demo-2.1-h0_0/COPYING")).hasContent("terms");
        assertThat(Files.exists(prefix.resolve("lib/libbase.so.6"), LinkOption.NOFOLLOW_LINKS))
                .isFalse();
        Trees.write(bench.folder.resolve("load.c"), """
                #include <dlfcn.h>
                #include <stdio.h>
                int main(int count, char **paths) {
                    dlopen(paths[1], RTLD_NOW | RTLD_GLOBAL);
                    void *library = dlopen(paths[2], RTLD_NOW);
                    puts(library ? ((const char *(*)(void)) dlsym(library, "demo"))() : dlerror());
                }
                """);
        assertThat(bench.sh("gcc load.c -o load -ldl; ./load old/libbase.so.6 pkg/lib/libdemo.so"))
                .contains("undefined symbol: newer");
        assertThat(bench.sh("./load old/libbase.so.6 '" + prefix + "/lib/libdemo.so'"))
                .isEqualTo(prefix + "/a:" + prefix + "/b");
        assertThat(bench.sh("cat calls"))
                .hasLineCount(1)
                .contains("--channel conda-forge")
                .endsWith(" demo=2.1=h0_0");
    }

    @Test
    void privateLibrariesThatNeedEachOtherAreNamedForAllThatTheyLoad() throws IOException {
        bench.sh("""
                mkdir one two
                for n in one two; do echo "int $n;" | gcc -shared -fPIC -xc - -o $n/liblower.so.3 -Wl,-soname,liblower.so.3; done
                echo 'int upper;' | gcc -shared -fPIC -xc - -xnone -o one/libupper.so.3 -Wl,-soname,libupper.so.3,--no-as-needed one/liblower.so.3
                cp one/libupper.so.3 two
                """);

        for (String prefix : List.of("one", "two")) {
            PrivateSonames.rename(bench.folder.resolve(prefix), List.of("libupper.so.3", "liblower.so.3"), "demo");
            assertThat(bench.sh("LD_LIBRARY_PATH=" + prefix + " ldd " + prefix + "/libup*"))
                    .containsPattern("=> " + prefix + "/liblo\\w{3}[.]so[.]3")
                    .doesNotContain("liblower");
        }
        assertThat(bench.sh("ls one").lines().toList())
                .doesNotContainAnyElementsOf(bench.sh("ls two").lines().toList());
    }

    @Test
    void aLibraryIsNotTakenForAPrivateOneWhoseNameIsAsShort() throws IOException {
        Portfile portfile = Fixtures.sources().portfile(Files.writeString(bench.folder.resolve("short.json"), """
                {"formatVersion": 1, "probe": {"header": "demo.h", "libraries": ["demo"]}, "sources": {"conda": [
                  {"platform": "x64-linux", "solve": ["demo"], "privateLibraries": ["libssl.so.3"]}]}}
                """));

        assertThat(PrivateSonames.original(portfile, "lib7k2.so.3", Set.of("lib7k2.so.3", "libz.so.1")))
                .contains("libssl.so.3");
        assertThat(PrivateSonames.original(portfile, "libaom.so.3", Set.of("lib7k2.so.3", "libaom.so.3")))
                .isEmpty();
    }

    @Test
    void aSharedFileIsThatOfThePackageWhichDependsOnTheOtherOrElseOfTheNewer() throws IOException {
        bench.sh("""
                make() { mkdir -p $1/info; echo "{\\"name\\": \\"$1\\", \\"timestamp\\": $2, \\"depends\\": [$3]}" > $1/info/index.json; }
                make top 1 '"split >=3", "whole"'; make split 1700000000 ''; make whole 1600000000000 ''
                for name in top split whole; do echo $name > $name/settings; done
                for name in split whole; do echo $name > $name/lib.$name; ln -s lib.$name $name/lib; done
                for name in top split whole; do tar -C $name -cf $name-1-0.tar.bz2 .; done
                printf '#!/bin/sh\\ncp "%s"/*-1-0.tar.bz2 "$CONDA_PKGS_DIRS"' "$PWD" > bin/micromamba
                """);
        List<String> packages = Stream.of("top", "split", "whole")
                .map(name -> "{`spec`: `%s=1=0`, `sha256`: `%s`}"
                        .formatted(name, Hashes.sha256(bench.folder.resolve(name + "-1-0.tar.bz2"))))
                .toList();
        bench.sources("`conda`: [{`platform`: `linux-%s`, `packages`: %s}]"
                .formatted(bench.triplet.architecture(), packages));

        Path prefix = bench.install(CONDA).prefix();

        assertThat(prefix.resolve("settings")).hasContent("top");
        assertThat(prefix.resolve("lib")).hasContent("split");
        assertThat(prefix.resolve("conda-meta/whole-1-0.json")).content().doesNotContain("settings", "\"lib\"");
    }

    @Test
    void aPackageWithAnotherHashIsRefused() throws IOException {
        entry("demo=2.1=h0_0", "0".repeat(64));

        assertInstallFails(CONDA, ErrorKind.HASH_MISMATCH, "0".repeat(64), hash);
    }

    @Test
    void aCachePathThatDoesNotFitIsExplained() throws IOException {
        bench.cache = bench.folder.resolve("c".repeat(200));
        entry("demo=2.1=h0_0", hash);

        assertInstallFails(CONDA, ErrorKind.IO, "too long for lib/libdemo.so", "folder with cache");
    }

    @Test
    void aSpecCannotBeAnOptionOrAnotherChannel() throws IOException {
        for (String spec : List.of("--file=a=b", "other::demo=2.1=h0_0", "demo>=2")) {
            entry(spec, hash);
            assertInstallFails(CONDA, ErrorKind.INVALID_MANIFEST, "name=version=build");
        }
    }

    @Test
    void withNoClientOnlyAMirrorHelps() throws IOException {
        entry("demo=2.1=h0_0", hash);
        String path = bench.environment.put("PATH", "");
        bench.root = bench.folder.resolve("root");
        assertThat(bench.obstacle(CONDA)).contains("micromamba");
        assertInstallFails(CONDA, ErrorKind.TOOL_MISSING, "no conda client was found", "hint: install micromamba");

        bench.environment.put("PATH", path);
        bench.crossAirGap(CONDA);
        assertThat(bench.obstacle(CONDA)).isNull();
        assertThat(bench.install(CONDA).prefix().resolve("lib/libdemo.so")).exists();
    }

    @Test
    void aChannelOfOnesOwnNeedsNoClient() throws IOException {
        entry("demo=2.1=h0_0", hash);
        bench.hideClients();
        byte[] content = Files.readAllBytes(bench.folder.resolve("demo-2.1-h0_0.tar.bz2"));
        bench.condaChannel = bench.server
                .serve("/forge/noarch/demo-2.1-h0_0.tar.bz2", content)
                .resolve("../");

        assertThat(bench.obstacle(CONDA)).isNull();
        assertThat(bench.install(CONDA).prefix().resolve("lib/libdemo.so")).exists();
    }

    @Test
    void aChannelThatLacksThePinnedFileIsExplained() throws IOException {
        entry("demo=2.1=h0_0", hash);
        bench.condaChannel = bench.server
                .serve("/forge/noarch/demo-2.1-h0_0.conda", new byte[1])
                .resolve("../");

        assertInstallFails(CONDA, ErrorKind.HASH_MISMATCH, hash, "answered 404", "condaChannel must be the address");
        assertThat(bench.folder.resolve("calls")).doesNotExist();
    }

    @Test
    void aChannelsAddressHoldsNoSecret() {
        assertThatThrownBy(() -> CondaChannel.parse("https://me:secret@example.com/forge", Path::of))
                .hasMessageContaining("go into a server of")
                .hasMessageNotContaining("secret");
    }

    @Test
    void anEntryWaitsForADriverThatIsNewEnoughWhereThereIsOne() throws IOException {
        bench.terms =
                "`driver`: {`name`: `the driver`, `variable`: `DEMO_DRIVER`, `library`: `libdrive.so.1`, `file`: `/sys/drive`, `pattern`: `[0-9]{3,}[.][0-9]+`}";
        bench.sources(
                "`conda`: [{`platform`: `linux-%s`, `driver`: `580`, `packages`: [{`spec`: `demo=2.1=h0_0`, `sha256`: `%s`}]}]"
                        .formatted(bench.triplet.architecture(), hash));
        bench.root = bench.folder.resolve("root");
        assertThat(bench.obstacle(CONDA)).isNull();

        Trees.write(bench.root.resolve("sys/drive"), "535.104.05\n");
        assertThat(bench.obstacle(CONDA)).isEqualTo("it needs the driver 580 or newer, and this machine has 535.104");

        bench.sh(
                "mkdir -p root/usr/lib64; cd root/usr/lib64; touch libdrive.so.580.65.06; ln -s libdrive.so.580.65.06 libdrive.so.1");
        assertThat(bench.obstacle(CONDA)).isNull();

        bench.environment.put("DEMO_DRIVER", "525");
        assertThat(bench.obstacle(CONDA)).endsWith("has 525");
    }

    @Test
    void itsPackagesAreNotForMusl() throws IOException {
        entry("demo=2.1=h0_0", hash);
        bench.triplet = Triplet.parse(bench.triplet.architecture() + "-linux-musl-dynamic");

        assertThat(bench.offer(CONDA).obstacle()).isEqualTo(new InstallObstacle.ForGlibc(bench.triplet));
    }

    private void entry(String spec, String sha256) throws IOException {
        bench.sources("""
                `conda`: [{`platform`: `%s-linux`, `privateLibraries`: [`libbase.so.6`],
                           `packages`: [{`spec`: `%s`, `sha256`: `%s`}, {`spec`: `extra=1=0`, `sha256`: `%s`, `feature`: `extra`}]}]
                """.formatted(bench.triplet.architecture(), spec, sha256, "1".repeat(64)));
    }
}
