package dev.nativeports.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.library.Installation;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.lock.LockFile;
import dev.nativeports.port.Requests;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FileServer;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Real apt on a repository made here, as a machine with no package lists. */
@NotQuick("it needs dpkg-dev")
class AptSourceTest extends OnSourceBench {
    private static final SourceKind APT = AptSource.KIND;

    @BeforeEach
    void makeRepository() throws IOException {
        String architecture = DebianNames.architecture(bench.triplet.architecture());
        Trees.write(bench.folder.resolve("make.sh"), """
                deb() {
                  mkdir -p $1/DEBIAN repo
                  printf 'Package: %s\\nSource: %s\\nSection: %s\\nDepends: %s\\nVersion: %s\\nArchitecture: ARCH\\nMaintainer: nobody\\nDescription: test\\n' $1 $2 $3 "$4" $VERSION | grep -v ': $' > $1/DEBIAN/control
                  dpkg-deb -Zgzip -b $1 repo
                }
                rm -rf repo
                mkdir -p libdemo-dev/usr/lib/pkgconfig libdemo2/lib libhelper1/usr/lib
                ln -sf /lib/libdemo.so.2 libdemo-dev/usr/lib/libdemo.so
                ln -sf /etc/alternatives/none libdemo-dev/usr/lib/gone
                printf 'prefix=/usr\\nCflags: -I/usr/include/demo\\n' > libdemo-dev/usr/lib/pkgconfig/demo.pc
                echo $VERSION > libdemo2/lib/libdemo.so.2
                touch libhelper1/usr/lib/libhelper.so.1
                deb libdemo-dev demo libdevel "libdemo2, demo-tool"
                deb libdemo2 demo libs "libc6, libhelper1 (>= 1) | libother1, libpresent1"
                for name in libc6 libhelper1 libpresent1; do deb $name $name libs ""; done
                deb demo-tool tool utils ""
                cd repo
                dpkg-scanpackages . > Packages
                """.replace("ARCH", architecture));
        bench.sh(
                "VERSION=1:2.5+dfsg-1 sh -e make.sh; mkdir -p etc/apt.conf.d etc/preferences.d etc/sources.list.d lists/partial");
        Trees.write(
                bench.folder.resolve("etc/sources.list"),
                "deb [trusted=yes] copy:" + bench.folder.resolve("repo") + " ./\n");
        Trees.write(bench.folder.resolve("apt.conf"), """
                Dir::Etc "%1$s/etc";
                Dir::State::Lists "%1$s/lists";
                APT::Update::Post-Invoke { "touch %1$s/hook-ran"; };
                """.formatted(bench.folder));
        bench.environment.put("APT_CONFIG", bench.folder.resolve("apt.conf").toString());
        bench.root = bench.folder.resolve("root");
        Trees.write(bench.root.resolve("etc/os-release"), "ID=testos\nVERSION_ID=\"7\"\n");
        Trees.write(
                bench.root.resolve("var/lib/dpkg/status"),
                Stream.of("libpresent1", "libdemo2")
                        .map(name -> "Package: " + name + "\nStatus: install ok installed\nArchitecture: "
                                + architecture + "\n\n")
                        .collect(Collectors.joining()));
        bench.sources("`apt`: [{`packages`: [`libdemo-dev`]}]");
    }

    @Test
    void aPackageThatWasRejectedIsNotSuggested() throws IOException {
        Trees.write(bench.root.resolve("etc/os-release"), "ID=testos\nID_LIKE=debian\nVERSION_ID=7\n");
        Trees.write(bench.folder.resolve("demo/vcpkg.json"), "{\"name\": \"demo\", \"version\": \"3\"}");
        bench.terms = "`packages`: {`apt`: `libdemo-dev`}";
        bench.sources("`apt`: [{`packages`: [`libdemo-dev`]}]");
        bench.install(APT);
        TestBuild project = bench.build(null);
        project.overlays = List.of(bench.folder.resolve("demo"));
        project.requests = Requests.parseList("demo>=3");

        assertThatThrownBy(() -> project.wiring().plan().run())
                .hasMessageContaining("version 2.5 is older")
                .hasMessageNotContaining("apt-get install");
        project.sources = List.of(SourceKind.SYSTEM);
        assertThatThrownBy(() -> project.wiring().plan().run()).hasMessageContaining("apt-get install libdemo-dev");
    }

    @Test
    void itTakesTheLibraryAndWhatTheMachineLacksAndChangesNothing() throws IOException {
        bench.cache = bench.folder.resolve("a cache");
        Installation installed = bench.install(APT);

        assertThat(names(installed)).containsExactly("libdemo-dev", "libdemo2", "libhelper1");
        assertThat(installed.downloads().get(0).purl()).startsWith("pkg:deb/testos/libdemo-dev@1%3A2.5%2Bdfsg-1?arch=");
        assertThat(installed.prefix().resolve("lib/libdemo.so").toRealPath())
                .isEqualTo(installed.prefix().resolve("lib/libdemo.so.2"));
        assertThat(Files.isSymbolicLink(installed.prefix().resolve("lib/gone"))).isFalse();
        assertThat(installed.prefix().resolve("lib/pkgconfig/demo.pc"))
                .hasContent("prefix=${pcfiledir}/../..\nCflags: -I${pcfiledir}/../../include/demo\n");
        assertThat(Trees.files(bench.folder.resolve("lists"))).isEmpty();
        assertThat(bench.folder.resolve("hook-ran")).doesNotExist();

        bench.environment.put("PATH", "");
        bench.server.goOffline();
        assertThat(bench.offer(APT))
                .extracting(FallbackOffer::version, FallbackOffer::obstacle)
                .containsExactly("2.5", null);
        assertThat(bench.install(APT)).isEqualTo(installed);
    }

    @Test
    void aRemovedDependencyIsNoticedAndAnOutdatedSelectionIsRenewed() throws IOException {
        bench.install(APT);
        bench.sh("VERSION=1:2.6-1 sh -e make.sh; rm root/var/lib/dpkg/status");

        Installation installed = bench.install(APT);

        assertThat(names(installed)).contains("libpresent1");
        assertThat(installed.prefix().resolve("lib/libdemo.so")).hasContent("1:2.6-1");
    }

    @Test
    void aMirrorServesAMachineThatHasLessThanTheOneThatFilledIt() throws IOException {
        bench.crossAirGap(APT);
        Files.delete(bench.root.resolve("var/lib/dpkg/status"));

        assertThat(names(bench.install(APT))).containsExactly("libdemo-dev", "libdemo2", "libhelper1", "libpresent1");
    }

    @Test
    void aSourcePackageIsBuiltThoughNoSourceRepositoryIsListed() throws IOException {
        sourcePackage("2.5");
        bench.sources("`build`: [{`aptSource`: `demo`, `system`: `make`}]");

        String path = bench.environment.get("PATH");
        bench.crossAirGap(BuildSource.KIND);
        bench.environment.put("PATH", path);
        Trees.delete(bench.folder.resolve("repo"));

        assertThat(bench.install(BuildSource.KIND).prefix().resolve("built")).exists();
        assertThat(bench.offer(BuildSource.KIND).version()).isEqualTo("2.5");
    }

    @Test
    void aPackageThatTheDistributionLacksIsNamed() throws IOException {
        bench.sources("`apt`: [{`packages`: [`libnone-dev`]}]");
        assertInstallFails(APT, ErrorKind.DOWNLOAD_FAILED, "Unable to locate package libnone-dev");

        bench.sources("`apt`: [{`packages`: [`-oDebug=1`]}]");
        assertInstallFails(APT, ErrorKind.INVALID_MANIFEST, "a Debian package's name");
    }

    @Test
    void aSourcePackageThatIsListedButNotServedGivesWayToTheOneBefore() throws IOException {
        sourcePackage("1:2.5");
        sourcePackage("1:2.10");
        bench.sh("rm repo/demo_2.10*");
        URI top = bench.server.handle("/", exchange -> {
            Path file = bench.folder.resolve("repo/" + exchange.getRequestURI().getPath());
            if (Files.isRegularFile(file)) {
                FileServer.send(exchange, Files.readAllBytes(file));
            } else {
                exchange.sendResponseHeaders(404, -1);
            }
        });
        Trees.write(bench.folder.resolve("etc/sources.list"), "deb [trusted=yes] " + top + " ./\n");
        bench.sources("`build`: [{`aptSource`: `demo`, `system`: `make`}]");

        assertThat(bench.install(BuildSource.KIND).downloads().get(0).name()).isEqualTo("demo_2.5.dsc");
        assertThat(bench.log.lines()).anyMatch(line -> line.matches("(?s)warn.*demo 1:2[.]10.*taking 1:2[.]5.*"));
    }

    @Test
    void aChoiceMadeWithoutARepositoryServesOnlyUntilThatIsBack() throws IOException {
        addUpdatesThatAreAway("VERSION=1:2.6-1 sh -e make.sh");

        Installation provisional = bench.install(APT);

        assertThat(provisional.prefix().resolve("lib/libdemo.so")).hasContent("1:2.5+dfsg-1");
        assertThat(provisional.doubt()).contains("could not read every repository", "updates");
        assertThat(bench.log.lines()).anyMatch(line -> line.matches("(?s)warn.*may be out of date.*updates.*"));
        assertThat(bench.offer(APT).version()).isNull();
        assertThatThrownBy(() -> bench.crossAirGap(APT)).hasMessageContaining("cannot be mirrored");
        assertThat(bench.server.requests()).isEmpty();

        bench.mirror = null;
        bench.sh("mv away updates");
        Installation settled = bench.install(APT);

        assertThat(settled.prefix().resolve("lib/libdemo.so")).hasContent("1:2.6-1");
        assertThat(settled.doubt()).isNull();
    }

    @Test
    void aProvisionalChoiceIsNotLocked() throws IOException {
        Trees.write(bench.folder.resolve("libdemo-dev/usr/include/demo.h"), "");
        bench.sh("VERSION=1:2.5-1 sh -e make.sh");
        addUpdatesThatAreAway("true");
        Trees.write(bench.folder.resolve("demo/vcpkg.json"), "{\"name\": \"demo\", \"version\": \"1\"}");
        Trees.write(bench.folder.resolve("demo/portfile.json"), """
                {"formatVersion": 1, "probe": {"header": "demo.h"}, "sources": {"apt": [{"packages": ["libdemo-dev"]}]}}
                """);
        TestBuild build = new TestBuild(bench.folder);
        build.machine = new Machine(bench.environment, bench.root);
        build.overlays = List.of(bench.folder.resolve("demo"));
        build.sources = List.of(APT);
        build.requests = Requests.parseList("demo");

        assertThatThrownBy(() -> build.wiring().lock().update(null, List.of(), true, false))
                .hasMessageContainingAll("cannot be locked", "updates");
        assertThat(bench.folder.resolve(LockFile.FILE_NAME)).doesNotExist();
    }

    @Test
    void aProvisionalChoiceServesOfflineAndIsStillWarnedOf() throws IOException {
        addUpdatesThatAreAway("VERSION=1:2.6-1 sh -e make.sh");
        Installation provisional = bench.install(APT);
        bench.environment.put("PATH", "");
        bench.server.goOffline();

        assertThat(bench.install(APT)).isEqualTo(provisional);
        assertThat(bench.log.lines())
                .filteredOn(line -> line.contains("may be out of date"))
                .hasSizeGreaterThan(1);
    }

    @Test
    void theSystemsListsAreNotTrustedWhenTheyLackARepository() throws IOException {
        addUpdatesThatAreAway("VERSION=1:2.6-1 sh -e make.sh");
        bench.sh("APT_CONFIG=$PWD/apt.conf apt-get -o Dir::Cache=$PWD/c -o Debug::NoLocking=1 update || true");
        assertThat(Trees.files(bench.folder.resolve("lists")))
                .anyMatch(file -> file.toString().contains("Packages"));
        bench.sh("mv away updates");

        assertThat(bench.install(APT).prefix().resolve("lib/libdemo.so")).hasContent("1:2.6-1");
    }

    @Test
    void aBuildAsksOnceWhetherTheSystemsListsAreWhole() throws IOException {
        bench.sh("APT_CONFIG=$PWD/apt.conf apt-get -o Dir::Cache=$PWD/c -o Debug::NoLocking=1 update");
        bench.sources("`apt`: [{`packages`: [`libdemo-dev`]}, {`packages`: [`libhelper1`]}]");
        LibraryNeed any = bench.need();
        LibraryNeed bounded = new LibraryNeed(any.port(), any.portfile(), "2", any.sources(), null, null);

        assertThat(bench.installer().offers(bounded, APT, bench.linkage, Map.of()))
                .map(FallbackOffer::version)
                .containsExactly("2.5", "2.5");
        assertThat(bench.log.lines())
                .filteredOn(line -> line.contains("indextargets"))
                .hasSize(1);
    }

    @Test
    void aBuildOfAProvisionalSourcePackageIsNeitherPushedNorKeptAsFinal() throws IOException {
        sourcePackage("2.6");
        addUpdatesThatAreAway("true");
        bench.sh("rm repo/demo_2.6*");
        sourcePackage("2.5");
        bench.sources("`build`: [{`aptSource`: `demo`, `system`: `make`}]");
        bench.binaryCache = "shared::file:/shared";

        assertThat(bench.install(BuildSource.KIND).downloads().get(0).name()).isEqualTo("demo_2.5.dsc");
        assertThat(bench.server.requests()).isEmpty();

        bench.sh("mv away updates");
        assertThat(bench.install(BuildSource.KIND).downloads().get(0).name()).isEqualTo("demo_2.6.dsc");
        assertThat(bench.server.requests()).anyMatch(request -> request.startsWith("deploy"));
    }

    @Test
    void aRepositoryThatHasOnlyBinariesDoesNotMakeASourcePackageProvisional() throws IOException {
        addUpdatesThatAreAway("true");
        bench.sh("mv away updates");
        sourcePackage("2.5");
        bench.sources("`build`: [{`aptSource`: `demo`, `system`: `make`}]");

        assertThat(bench.install(BuildSource.KIND).doubt()).isNull();
    }

    /** Lists a second repository, {@code updates}. It lies in {@code away}, and is what the script makes of the first. */
    private void addUpdatesThatAreAway(String script) throws IOException {
        bench.sh("cp -r repo first; " + script + "; mv repo away; mv first repo");
        Trees.write(
                bench.folder.resolve("etc/sources.list.d/updates.list"),
                "deb [trusted=yes] copy:" + bench.folder.resolve("updates") + " ./\n");
    }

    private void sourcePackage(String version) throws IOException {
        Trees.write(
                bench.folder.resolve("src/Makefile"), "all:\ninstall:\n\tmkdir $(PREFIX) && touch $(PREFIX)/built\n");
        Trees.write(bench.folder.resolve("src/debian/source/format"), "3.0 (native)\n");
        Trees.write(
                bench.folder.resolve("src/debian/control"),
                "Source: demo\nMaintainer: A <a@example.com>\n\nPackage: libdemo2\nArchitecture: any\n");
        Trees.write(
                bench.folder.resolve("src/debian/changelog"),
                "demo (" + version
                        + ") stable; urgency=low\n\n  * Test.\n\n -- A <a@example.com>  Thu, 01 Jan 2026 00:00:00 +0000\n");
        bench.sh("cd repo; dpkg-source -b ../src; dpkg-scansources . > Sources");
    }

    private static List<String> names(Installation installed) {
        return installed.downloads().stream()
                .map(download -> download.name().replaceFirst("_.*", ""))
                .toList();
    }
}
