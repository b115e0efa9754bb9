package dev.nativeports.derive.start;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.NewPortOptions;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.BindingAdditions;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.Request;
import dev.nativeports.port.Requests;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.TestBuild;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NotQuick("it needs apt and dpkg-dev")
class AptStartingPointTest {
    @TempDir
    static Path repository;

    private TestBuild build;

    @BeforeAll
    static void makeRepository() throws IOException {
        NativeFiles.HOST.shared(
                repository.resolve("libdemo2/usr/lib/plain/libdemo.so.2"),
                "libdemo.so.2",
                "int demo(int n) { return n + 1; }");
        NativeFiles.HOST.archive(
                repository.resolve("libouter-dev/usr/lib/libouter.a"),
                "int middle(int); int outer(int n) { return 2 * middle(n); }",
                "-fPIC");
        NativeFiles.HOST.archive(
                repository.resolve("libmiddle-dev/usr/lib/libmiddle.a"),
                "int demo(int); const char *zError(int); int middle(int n) { return demo(n) + *zError(1); }",
                "-fPIC");
        NativeFiles.HOST.shared(repository.resolve("libmiddle-dev/usr/lib/libidle.so"), "libidle.so", "int idle;");
        Trees.write(repository.resolve("make.sh"), """
                cd "$(dirname "$0")"
                deb() {
                  mkdir -p $1/DEBIAN repo
                  printf 'Package: %s\\nSource: %s\\nSection: libs\\nDepends: %s\\nVersion: 1:2.5-1\\nArchitecture: all\\nMaintainer: nobody\\nDescription: A demo\\n' $1 $2 "$3" | grep -v ': $' > $1/DEBIAN/control
                  dpkg-deb -Zgzip -b $1 repo
                }
                mkdir -p libdemo2-dev/usr/include libdemo2-dev/usr/lib libbase-dev/usr/include libdemo2/DEBIAN
                printf '#include <base.h>\\nint demo(base_t);\\n' > libdemo2-dev/usr/include/demo.h
                echo 'typedef int base_t; int demo(int);' > libbase-dev/usr/include/base.h
                ln -s libdemo.so.2 libdemo2-dev/usr/lib/libdemo.so
                printf '#!/bin/sh\\nupdate-alternatives --install /usr/lib/libdemo.so.2 demo \\\\\\n /usr/lib/plain/libdemo.so.2 10 --slave /usr/lib/../../../out x /usr/lib/plain\\n' > libdemo2/DEBIAN/postinst
                chmod 755 libdemo2/DEBIAN libdemo2/DEBIAN/postinst
                umask 022
                deb libdemo-dev defaults libdemo2-dev
                deb libdemo2-dev demo "libdemo2, libbase-dev"
                deb libdemo2 demo ""
                deb libbase-dev base ""
                mkdir -p libloose-dev/usr/include
                printf '#include <base.h>\\nstatic inline base_t loose(void) { return 1; }\\n' > libloose-dev/usr/include/loose.h
                deb libloose-dev loose ""
                mkdir -p libouter-dev/usr/include
                echo 'int outer(int);' > libouter-dev/usr/include/outer.h
                deb libouter-dev outer libmiddle-dev
                deb libmiddle-dev middle "libdemo2-dev, zlib1g-dev"
                mkdir -p libsplit-dev/usr/lib split-common/usr/include libbare-dev/usr/lib
                cp libouter-dev/usr/lib/libouter.a libsplit-dev/usr/lib/libsplit.a
                cp libouter-dev/usr/lib/libouter.a libbare-dev/usr/lib/libbare.a
                echo 'int outer(int);' > split-common/usr/include/split.h
                deb libsplit-dev split "libbase-dev, libmiddle-dev, split-common"
                deb split-common split ""
                deb libbare-dev bare libdemo2
                mkdir -p zlib1g-dev
                deb zlib1g-dev zlib ""
                mkdir -p etc/apt.conf.d etc/preferences.d etc/sources.list.d lists/partial
                echo "deb [trusted=yes] copy:$PWD/repo ./" > etc/sources.list
                echo "Dir::Etc \\"$PWD/etc\\"; Dir::State::Lists \\"$PWD/lists\\";" > apt.conf
                cd repo
                dpkg-scanpackages . > Packages
                """);
        NativeFiles.run("sh", "-e", repository.resolve("make.sh"));
    }

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        build = new TestBuild(folder.toRealPath());
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put("APT_CONFIG", repository.resolve("apt.conf").toString());
        build.machine = new Machine(environment, Path.of("/"));
    }

    private InstalledPort install(String request) {
        build.requests = Requests.parseList(request);
        return build.wiring().parts().libraries().install().ports().get(0);
    }

    @Test
    void furtherPackagesBringAHeaderThatNoDependencyHas() {
        assertThatThrownBy(() -> install("apt:libloose-dev")).hasMessageContainingAll("base.h", "packages=PACKAGE");

        InstalledPort port = installWith("libloose-dev", "libbase-dev");

        assertThat(port.library().header()).hasFileName("loose.h");
        assertThat(port.library().header().resolveSibling("base.h")).exists();
    }

    @Test
    void headersMayBeInADependencyFromTheSameSourceWhateverItsName() {
        InstalledPort port = install("apt:libsplit-dev");

        assertThat(port.library().header()).hasFileName("split.h");
        assertThat(port.library().mainFile()).hasFileName("libsplit.a");
    }

    @Test
    void aPackageWithNoHeadersTakesThoseOfAFurtherOne() {
        assertThatThrownBy(() -> install("apt:libbare-dev"))
                .hasMessageContainingAll("has no headers", "looked in libbare-dev", "packages=PACKAGE");

        InstalledPort port = installWith("libbare-dev", "split-common");

        assertThat(port.library().header()).hasFileName("split.h");
        assertThat(port.library().mainFile()).hasFileName("libbare.a");
    }

    private InstalledPort installWith(String name, String further) {
        DerivedFrom from = new DerivedFrom(DerivedFrom.Kind.APT, name, List.of(further));
        build.requests = List.of(new Request(
                name,
                List.of(),
                VersionRange.ANY,
                false,
                List.of(),
                null,
                null,
                from,
                BindingAdditions.NONE,
                List.of()));
        return build.wiring().parts().libraries().install().ports().get(0);
    }

    private void create(String from, Path prefix) {
        build.wiring()
                .newPort()
                .run(new NewPortOptions(
                        null, from, null, List.of(), List.of(), List.of(), prefix, null, List.of(), null, null, null,
                        null, null, null, List.of(), false));
    }

    @Test
    void aPackageIsUnpackedWithTheHeadersThatItIncludesAndItsAlternatives() throws IOException {
        InstalledPort port = install("apt:libdemo2-dev>=2.4");

        assertThat(port.origin().id()).isEqualTo("apt");
        assertThat(port.need().portfile().bindings().headers()).containsExactly("demo.h");
        assertThat(port.library().version()).isEqualTo("2.5");
        assertThat(port.library().mainFile().toRealPath())
                .startsWith(build.cache)
                .endsWith(Path.of("plain/libdemo.so.2"));
        assertThat(Trees.children(port.installation().entry())).noneMatch(child -> child.endsWith("out"));
    }

    @Test
    void aStaticLibraryIsLinkedWithWhatItUsesOfThePackagesBelowIt() throws IOException {
        InstalledPort port = install("apt:libouter-dev");

        assertThat(port.need().portfile().probe().staticLinkFlags().get("linux"))
                .startsWith("-lmiddle")
                .containsExactlyInAnyOrder("-lmiddle", "-ldemo", "-lz");
        assertThat(port.library().runtimeClosure())
                .extracting(Library.Needed::soname)
                .contains("libdemo.so.2", "libz.so.1");
        Path main = build.folder.resolve("main.c");
        Trees.write(main, "int outer(int); int main(void) { return outer(1) != 2 * (2 + 's'); }");
        NativeFiles.run(
                "sh",
                "-ec",
                "cd '%s'; cc main.c %s %s; LD_LIBRARY_PATH=%s ./a.out"
                        .formatted(
                                build.folder,
                                port.library().mainFile(),
                                String.join(" ", port.library().linkFlags()),
                                port.library().mainFile().getParent()));
    }

    @Test
    void newNamesThePortAfterThePackageAndRecordsTheOneWithTheFiles() throws IOException {
        create("apt:libdemo-dev", null);

        Path port = build.folder.resolve("ports/libdemo-dev");
        assertThat(Files.readString(port.resolve("portfile.json")).replaceAll("[\\s\"]", ""))
                .contains("probe:{header:demo.h,libraries:[demo]}", "sources:{apt:[{packages:[libdemo2-dev]}]}");
        assertThat(port.resolve("vcpkg.json")).content().contains("\"2.5\"", "A demo");
    }

    @Test
    void anInstalledPackageIsUsedWhereItLies() {
        InstalledPort port = install("apt:zlib1g-dev");

        assertThat(port.library().header()).isEqualTo(Path.of("/usr/include/zlib.h"));
        assertThat(build.cache.resolve("packages-v1")).doesNotExist();
    }

    @Test
    void whatCannotBeAStartIsRefused() {
        assertThat(Workspace.failure(ErrorKind.NOT_FOUND, () -> install("apt:libdemo2")))
                .contains("has no headers", "libdemo-dev");
        assertThat(Workspace.failure(ErrorKind.INVALID_REQUEST, () -> create("apt:libdemo-dev", build.folder)))
                .contains("both apt:libdemo-dev and a prefix");
        build.triplet = Triplet.parse("arm64-osx-dynamic");
        assertThat(Workspace.failure(ErrorKind.UNSUPPORTED, () -> install("apt:libdemo-dev")))
                .contains("do not serve arm64-osx");
    }
}
