package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packages of a real project, judged by rpm, and those of a private prefix by rpm and dpkg. */
@NeedsConda
class RpmIT {
    private static final String RPM =
            "rpm() { command rpm --root \"$PWD/empty root\" --dbpath /db --force-debian \"$@\"; }\n";

    @TempDir
    Path temporary;

    private Project project;

    @BeforeEach
    void write() throws IOException {
        project = Project.withPorts(temporary.resolve("my app"), "libuv").write("src/main/java/app/Main.java", """
                package app;

                public class Main {
                    public static void main(String[] args) throws Exception {
                        System.out.println("libuv " + nativeports.libuv.Libuv.uv_version_string().getString());
                        java.nio.file.Files.copy(java.nio.file.Paths.get("/proc/self/maps"), System.out);
                    }
                }
                """);
    }

    private String build(String... more) throws Exception {
        return project.mvn(Stream.concat(
                                Stream.of(
                                        "package",
                                        "nativeports:rpm",
                                        "-Dnativeports.sources=conda",
                                        "-Dnativeports.mainClass=app.Main"),
                                Stream.of(more))
                        .toArray(String[]::new))
                .succeeds();
    }

    private Run shell(String script) throws IOException {
        return project.shell(RPM + script);
    }

    /** Installs a package with no files that offers what this machine's C library and a JDK do, so that rpm checks the rest. */
    private void installTheBaseSystem() throws Exception {
        shell("""
                { printf '%s\\n' 'Name: base' 'Version: 1' 'Release: 1' 'Summary: base' 'License: none' 'Provides: java-17-headless'
                  for name in libc.so.6 libm.so.6 libdl.so.2 librt.so.1 libpthread.so.0 libstdc++.so.6 libgcc_s.so.1 ld-linux-x86-64.so.2; do
                      readlink -f "/usr/lib/x86_64-linux-gnu/$name" | /usr/lib/rpm/elfdeps --provides | sed 's/^/Provides: /'
                  done
                  printf '%s\\n' %description %files
                } > base.spec
                rpmbuild --quiet -bb base.spec --define "_topdir $(cd ..; pwd)/base"
                rpm --install ../base/RPMS/*/*.rpm
                """).succeeds();
    }

    @Test
    void theyInstallVerifyUpgradeRunAndErase() throws Exception {
        assertThat(build()).contains("libuv would replace the distribution's package of that name", "installPrefix");
        shell("mkdir first; mv target/*.rpm first").succeeds();
        assertThat(project.path("first").toFile().list())
                .containsExactlyInAnyOrder(
                        "app-1-1.x86_64.rpm", "libuv-1.52.1-5.x86_64.rpm", "libuv-devel-1.52.1-5.x86_64.rpm");
        assertThat(shell("rpm --install first/*.rpm").fails())
                .contains("libc.so.6(GLIBC_2.14)(64bit) is needed by libuv-1.52.1-5", "java-17-headless");

        installTheBaseSystem();
        shell("rpmkeys --dbpath \"$PWD/keys\" --checksig first/*.rpm; rpm --install first/*.rpm; rpm --verify --all")
                .succeeds();
        assertThat(shell("rpm -q --provides libuv libuv-devel").succeeds())
                .contains("libuv.so.1()(64bit)", "pkgconfig(libuv) = 1.52.1");

        project.env("TZ", "Pacific/Auckland");
        build();
        shell("for file in first/*; do cmp $file target/${file#*/}; done; rm target/*.rpm")
                .succeeds();
        build("-Dnativeports.revision=9");
        assertThat(shell("rpm --upgrade target/*.rpm; rpm --verify --all; rpm -q app libuv; 'empty root/usr/bin/app'")
                        .succeeds())
                .contains("app-1-9.x86_64\nlibuv-1.52.1-9.x86_64\n", "libuv 1.52.1", "empty root/usr/lib64/libuv.so.1")
                .doesNotContain(Checkout.CACHE.toString());

        assertThat(shell("echo >> 'empty root/usr/include/uv.h'; rpm --verify libuv-devel")
                        .fails())
                .contains("/usr/include/uv.h");
        assertThat(shell("rpm --erase libuv").fails()).contains("is needed by (installed) app-1-9");
        assertThat(shell("rpm --erase app libuv libuv-devel; find 'empty root/usr' -mindepth 3 -o ! -type d")
                        .succeeds())
                .isEmpty();
    }

    @Test
    void aPrivatePrefixHoldsEverythingUnderTheProjectsNames() throws Exception {
        String prefix = "/opt/ac'me \"$x\" tools";
        project.env("PREFIX", prefix)
                .write("main.c", "#include <uv.h>\nint main(void) { return uv_version() != UV_VERSION_HEX; }\n");

        assertThat(build("nativeports:deb", "-Dnativeports.installPrefix=" + prefix + "/"))
                .doesNotContain("distribution's");

        assertThat(project.path("target").toFile().list((folder, name) -> name.matches(".*[.](rpm|deb)")))
                .containsExactlyInAnyOrder(
                        "app-1-1.x86_64.rpm",
                        "app-libs-1-1.x86_64.rpm",
                        "app-devel-1-1.x86_64.rpm",
                        "app_1-1_amd64.deb",
                        "app-libs_1-1_amd64.deb",
                        "app-dev_1-1_amd64.deb");
        installTheBaseSystem();
        assertThat(shell("rpm --install target/*.rpm; rpm --verify --all; rpm -q --provides app-libs")
                        .succeeds())
                .isEqualTo("app-libs = 1-1\n");
        assertThat(shell("""
                        mkdir -p debian/var/lib/dpkg/updates debian/var/lib/dpkg/info; : > debian/var/lib/dpkg/status
                        dpkg --root=debian --log=dpkg.log --force-not-root --force-bad-path --force-depends --install target/*.deb
                        dpkg-deb --field target/app_1-1_amd64.deb Depends
                        """).succeeds()).contains("app-libs (= 1-1)").doesNotContain("libuv1");
        for (String root : List.of("empty root", "debian")) {
            project.env("ROOT", project.path(root).toString());
            assertThat(shell("""
                            "$ROOT$PREFIX/bin/app"; test ! -e "$ROOT/usr"
                            cc main.c "-I$ROOT$PREFIX/include" "-L$ROOT$PREFIX/lib" -luv; LD_LIBRARY_PATH=$ROOT$PREFIX/lib ./a.out
                            """).succeeds()).contains("libuv 1.52.1", root + prefix + "/lib/libuv.so.1");
        }
        shell("rpm --erase app app-libs app-devel; rmdir 'empty root/opt'").succeeds();
    }
}
