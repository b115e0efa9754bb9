package dev.nativeports.packaging;

import static dev.nativeports.testing.FakeFallback.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.Application;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.archive.JarCopy;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.ElfCopy;
import dev.nativeports.format.template.Template;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.packaging.deb.DebianTemplates;
import dev.nativeports.packaging.spec.PackageSettings;
import dev.nativeports.platform.Linkage;
import dev.nativeports.port.Port;
import dev.nativeports.process.Machine;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FakeFallback;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.RecordingLog;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DebianPackagesTest {
    private static final PackageSettings SETTINGS =
            new PackageSettings("Build Team <build@example.org>", null, Instant.parse("2024-03-05T06:07:08Z"), null);

    @TempDir
    Path root;

    private final RecordingLog log = new RecordingLog();
    private Machine machine = Machine.real();
    private List<String> aptNames = List.of();

    private List<Path> write(@Nullable Application application, InstalledPort... ports) {
        Path target = root.resolve("target " + UUID.randomUUID());
        return new Packager(
                        machine, () -> aptNames, new TestBuild(root).wiring().prefixes(), log, SETTINGS)
                .write(Packager.Kind.DEB, List.of(ports), ports[0].need().triplet(), false, application, target);
    }

    private static String field(Path deb, String name) {
        return run("dpkg-deb", "--field", deb.toString(), name).strip();
    }

    private static Stream<String> names(List<Path> files) {
        return files.stream().map(file -> String.valueOf(file.getFileName()));
    }

    private Path unpack(Path deb) throws IOException {
        Path folder = Files.createTempDirectory(root, "unpacked");
        run("dpkg-deb", "--raw-extract", deb.toString(), folder + "/x");
        return folder.resolve("x");
    }

    @Test
    void namesAreThoseOfTheDistributionAlsoWhereTimeGrewTo64Bits() throws IOException {
        InstalledPort alpha = new FakeFallback(root, "alpha").build();
        InstalledPort beta = new FakeFallback(root, "beta")
                .dependsOn(alpha)
                .code("return alpha_answer();")
                .build();
        machine = new Machine(Map.of(), root.resolve("trixie"));
        aptNames = List.of("libalpha1t64", "libbeta1t64");

        List<Path> onlyListed = write(null, beta);

        assertThat(names(onlyListed)).contains("libbeta1t64_1.2.3-1_amd64.deb");
        assertThat(field(onlyListed.get(0), "Depends")).contains("libalpha1t64");
        assertThat(log.lines()).anyMatch(line -> line.contains("libbeta1t64 would replace the distribution's package"));

        aptNames = List.of();
        Trees.write(
                root.resolve("trixie/var/lib/dpkg/info/libalpha1t64:amd64.shlibs"),
                "libalpha 1 libalpha1t64 (>= 1.1)\n");
        Trees.write(root.resolve("trixie/var/lib/dpkg/info/beta1g:amd64.symbols"), "libbeta.so.1 beta1g #MINVER#\n");

        assertThat(field(write(null, beta).get(0), "Depends")).contains("libalpha1t64 (>= 1.1)");
        assertThat(log.lines()).anyMatch(line -> line.contains("libbeta1 has files of the distribution's beta1g"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"opt/acme", "/", "/usr/", "/opt/../usr", "/opt/a:b", "/opt/a\nb"})
    void aPrefixThatCannotBePrivateIsRefused(String prefix) {
        assertThatThrownBy(() -> new PackageSettings(SETTINGS.maintainer(), null, SETTINGS.timestamp(), prefix))
                .hasMessageContaining("cannot be a private prefix");
    }

    /** A project whose jar holds the port's library under each of these names. */
    @Test
    void neitherTheProjectsOwnCodeNorTheDistributionsLibraryGetsAPackage() throws IOException {
        InstalledPort alpha = new FakeFallback(root, "alpha").build();
        LibraryNeed need = alpha.need();
        Port port = need.port();
        Port derived = new Port(
                port.id(),
                port.version(),
                port.features(),
                port.dependencies(),
                new Port.About("", "MIT", null, Map.of(), true),
                port.folder());
        InstalledPort own = new InstalledPort(
                new LibraryNeed(derived, need.portfile(), need.range(), need.sources(), null, null, null),
                BuildSource.KIND,
                alpha.library(),
                alpha.installation(),
                List.of());
        InstalledPort fromApt =
                new InstalledPort(need, AptSource.KIND, alpha.library(), alpha.installation(), List.of());
        Application application = application(null, List.of());

        assertThat(write(application, own)).isEmpty();
        assertThat(write(application, fromApt)).isEmpty();
        assertThat(write(null, own))
                .as("with no project, nothing else would hold it")
                .hasSize(2);
    }

    private Application application(InstalledPort port, String... files) throws IOException {
        Path jar = root.resolve("app.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (String file : files) {
                zip.putNextEntry(new ZipEntry("META-INF/nativeports/" + port.name() + "/" + file));
                Files.copy(port.library().libraries().get(0).link(), zip);
            }
            zip.putNextEntry(new ZipEntry("app/Main.class"));
        }
        return application(jar, List.of());
    }

    /** A jar with one folder of a port. Each file is a copy of {@code library}. */
    private Path jar(String name, String key, String descriptor, InstalledPort library, String... files)
            throws IOException {
        Path jar = root.resolve(name);
        String folder = "META-INF/nativeports/" + key + "/linux-x86_64/";
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            if (name.equals("app.jar")) {
                zip.putNextEntry(new ZipEntry("app/Main.class"));
            }
            zip.putNextEntry(new ZipEntry(folder + "port.properties"));
            zip.write(descriptor.getBytes(StandardCharsets.UTF_8));
            for (String file : files) {
                zip.putNextEntry(new ZipEntry(folder + file));
                Files.copy(library.library().mainFile(), zip);
            }
        }
        return jar;
    }

    private Application application(Path jar, List<Path> dependencies) {
        return new Application(
                "org.example",
                "My_App",
                "2.0-SNAPSHOT",
                null,
                null,
                List.of(),
                jar,
                dependencies,
                "app.Main",
                root.resolve("none"));
    }

    @Test
    @NotQuick("it needs pkg-config and CMake")
    void dpkgInstallsThePackagesAndAProgramBuildsAgainstThem() throws IOException {
        InstalledPort alpha = new FakeFallback(root, "alpha")
                .code("return 42;", "-Wl,-rpath," + root)
                .build();
        FakeFallback fake = new FakeFallback(root, "beta").version("2.0.0-rc1").dependsOn(alpha);
        String longPath = "include/" + "very long é/".repeat(12) + "x.h";
        Trees.write(fake.prefix().resolve(longPath), "int x;\n");
        List<Path> debs = write(null, alpha, fake.build());

        assertThat(names(debs))
                .containsExactly(
                        "libalpha1_1.2.3-1_amd64.deb",
                        "libalpha-dev_1.2.3-1_amd64.deb",
                        "libbeta1_2.0.0~rc1-1_amd64.deb",
                        "libbeta-dev_2.0.0~rc1-1_amd64.deb");
        assertThat(field(debs.get(2), "Depends")).isEqualTo("libalpha1 (>= 1.2.3), libc6 (>= 2.2.5)");
        assertThat(field(debs.get(3), "Depends")).isEqualTo("libbeta1 (= 2.0.0~rc1-1), libalpha-dev");

        Path system = root.resolve("system");
        Trees.write(system.resolve("var/lib/dpkg/status"), """
                Package: libc6
                Status: install ok installed
                Architecture: amd64
                Version: 2.36-9
                Maintainer: none
                Description: stands for the real one
                """);
        Trees.write(system.resolve("var/lib/dpkg/info/libc6.list"), "");
        Files.createDirectories(system.resolve("var/lib/dpkg/updates"));
        run(Stream.concat(
                        Stream.of(
                                "dpkg",
                                "--root=" + system,
                                "--log=" + root.resolve("log"),
                                "--force-not-root",
                                "--force-bad-path",
                                "--install"),
                        debs.stream().map(Path::toString))
                .toArray(String[]::new));
        assertThat(run("dpkg", "--root=" + system, "--verify", "libalpha1", "libbeta-dev"))
                .isEmpty();
        assertThat(system.resolve("usr/" + longPath)).hasContent("int x;");
        assertThat(system.resolve("usr/share/doc/libbeta1/copyright"))
                .content()
                .contains("Copyright 2020 The beta authors", "License: MIT");
        assertThat(system.resolve("usr/share/doc/libbeta1/licenses/LICENSE"))
                .content()
                .contains("The beta authors");

        Path lib = system.resolve("usr/lib/x86_64-linux-gnu");
        assertThat(Binaries.read(lib.resolve("libalpha.so.1")).runPaths()).isEmpty();
        assertThat(run("readelf", "--sections", "--wide", lib + "/libalpha.so.1"))
                .contains(".dynsym")
                .doesNotContain(".symtab", ".debug", "Warning");
        Files.writeString(
                root.resolve("main.c"),
                "#include <stdio.h>\n#include <beta.h>\nint main(void) { printf(\"%d\", beta_answer()); }");
        assertThat(run(
                        "env",
                        "PKG_CONFIG_PATH=" + lib + "/pkgconfig",
                        "PKG_CONFIG_SYSROOT_DIR=" + system,
                        "LD_LIBRARY_PATH=" + lib,
                        "sh",
                        "-c",
                        "cd \"$0\" && eval gcc main.c \"$(pkg-config --cflags --libs beta)\" && ./a.out",
                        root.toString()))
                .isEqualTo("43");
    }

    @Test
    void anotherCacheFolderGivesTheSameBytesAndNoPathOfIt() throws IOException {
        List<List<Path>> builds = new ArrayList<>();
        for (String machine : List.of("one", "two")) {
            FakeFallback fake = new FakeFallback(root.resolve(machine), "alpha")
                    .portfile("\"redistributable\": true, \"usage\": {\"debianFiles\": [\"etc/alpha.d/*\"]}");
            Trees.write(fake.prefix().resolve("etc/alpha.d/x.conf"), "x\n");
            builds.add(write(
                    null,
                    fake.code("return puts(\"" + fake.prefix() + "/etc/alpha.d:" + fake.prefix() + "/lib/plugins\");")
                            .build()));
        }
        for (int i = 0; i < 2; i++) {
            assertThat(builds.get(0).get(i))
                    .hasSameBinaryContentAs(builds.get(1).get(i));
        }
        Path files = unpack(builds.get(0).get(0));
        assertThat(Binaries.strings(files.resolve("usr/lib/x86_64-linux-gnu/libalpha.so.1"), "/etc"))
                .containsExactly("/etc/alpha.d:/usr/lib/x86_64-linux-gnu/plugins");
        assertThat(files.resolve("DEBIAN/conffiles")).hasContent("/etc/alpha.d/x.conf");
    }

    @Test
    @NotQuick("it needs a cross compiler")
    void theArchitectureIsThePayloads() throws IOException {
        Path arm = write(
                        null,
                        new FakeFallback(root, "alpha")
                                .triplet("arm64-linux-dynamic")
                                .build())
                .get(0);
        assertThat(field(arm, "Architecture")).isEqualTo("arm64");
        assertThat(unpack(arm).resolve("usr/lib/aarch64-linux-gnu/libalpha.so.1"))
                .exists();

        // Both are 64-bit and little-endian, so the machine field alone tells them apart.
        InstalledPort port = new FakeFallback(root, "beta").build();
        Path file = port.library().libraries().get(0).link();
        byte[] elf = Files.readAllBytes(file);
        elf[18] = 21;
        Files.write(file, elf);
        Path power = write(null, port).get(0);
        assertThat(field(power, "Architecture")).isEqualTo("ppc64el");
        assertThat(unpack(power).resolve("usr/lib/powerpc64le-linux-gnu/libbeta.so.1"))
                .exists();
    }

    @Test
    void templatesTakePlaceholdersAndLeaveDebiansVariablesToDebiansRules() throws IOException {
        InstalledPort alpha = new FakeFallback(root, "alpha").version("13.0").build();
        InstalledPort beta = new FakeFallback(root, "beta")
                .version("2.29.3")
                .dependsOn(alpha)
                .description("costs ${price}\nEssential: yes")
                .portFile("debian/changelog", """
                beta ({{upstreamVersion}}-{{revision}}+alpha{{alpha.version.major}}.{{alpha.version.minor}}) unstable; urgency=low

                  * x

                 -- {{maintainer}}  {{timestamp}}
                """)
                .portFile("debian/control", """
                Source: beta
                Section: net
                Build-Depends: make

                Package: libbeta{{version.major}}
                Architecture: any
                depends: ${misc:Depends}, ${shlibs:Depends},
                 extra (= ${binary:Version})
                Description: in {{multiarch}}
                 {{description}}
                """)
                .portFile("debian/copyright", "{{license}} for {{architecture}}\n")
                .build();
        Path deb = write(null, alpha, beta).get(2);

        assertThat(deb).hasFileName("libbeta2_2.29.3-1+alpha13.0_amd64.deb");
        assertThat(field(deb, "Depends"))
                .isEqualTo("libalpha1 (>= 13.0), libc6 (>= 2.2.5), extra (= 2.29.3-1+alpha13.0)");
        assertThat(field(deb, "Description")).isEqualTo("in x86_64-linux-gnu\n costs ${price} Essential: yes");
        assertThat(field(deb, "Section")).isEqualTo("net");
        Path documents = unpack(deb).resolve("usr/share/doc/libbeta2");
        assertThat(documents.resolve("copyright")).hasContent("MIT for amd64");
        assertThat(run("gzip", "-dc", documents + "/changelog.Debian.gz"))
                .endsWith("<build@example.org>  Tue, 05 Mar 2024 06:07:08 +0000\n");
    }

    @Test
    void aManifestsDescriptionCannotAddFields() throws IOException {
        Path deb = write(
                        null,
                        new FakeFallback(root, "alpha")
                                .description("a ${b}\n\nEssential: yes\n.c")
                                .build())
                .get(0);
        assertThat(field(deb, "Essential")).isEqualTo("no");
        assertThat(field(deb, "Description"))
                .startsWith("shared library of alpha\n a ${b}\n .\n Essential: yes\n  .c\n");
    }

    @Test
    void anUnknownPlaceholderFailsTheBuildAndIsListedForLint() throws IOException {
        InstalledPort port = new FakeFallback(root, "alpha")
                .portFile("debian/control", "Package: a1\nDepends: ${x:Y}, {{revison}}\n")
                .build();
        assertThatThrownBy(() -> write(null, port))
                .hasMessageContaining("alpha/debian/control:2: {{revison}} is not a variable");
        assertThat(DebianTemplates.unknownVariables(port.need().port().folder().path(), List.of()))
                .containsExactly(new Template.Unknown("debian/control", 2, "revison", "revision"));
    }

    @Test
    @NotQuick("it needs development packages")
    void aStubIsNeverPackagedAndItsLibraryIsOnlySuggested() throws IOException {
        InstalledPort driver = new FakeFallback(root, "driver").stub().build();
        List<Path> debs = write(
                null,
                driver,
                new FakeFallback(root, "beta")
                        .dependsOn(driver)
                        .code("return driver_answer();", "-Wl,--no-as-needed", "-lz")
                        .build());

        assertThat(names(debs))
                .containsExactly(
                        "libdriver-dev_1.2.3-1_all.deb", "libbeta1_1.2.3-1_amd64.deb", "libbeta-dev_1.2.3-1_amd64.deb");
        assertThat(run("dpkg-deb", "--contents", debs.get(0).toString())).doesNotContain("libdriver.so");
        assertThat(field(debs.get(1), "Suggests")).isEqualTo("libdriver1");
        assertThat(field(debs.get(1), "Depends")).matches("libc6 .*, zlib1g \\(>= .*\\)");
    }

    @Test
    void whatMayNotBeRedistributedIsInNoPackage() throws IOException {
        InstalledPort closed = new FakeFallback(root, "closed")
                .portfile("\"redistributable\": false")
                .build();
        List<Path> debs = write(
                application(
                        closed,
                        "linux-x86_64/libclosed.so.1",
                        "linux-x86_64/libjniClosed.so",
                        "linux-arm64/libjniClosed.so"),
                closed);

        assertThat(names(debs)).containsExactly("my-app_2.0~snapshot-1_amd64.deb");
        assertThat(log.lines()).anyMatch(line -> line.startsWith("warn: closed gets no package"));
        Path files = unpack(debs.get(0));
        assertThat(names(Trees.files(files.resolve("usr/lib")))).containsExactly("libjniClosed.so");
        assertThat(Files.readString(files.resolve("usr/share/my-app/My_App.jar"), StandardCharsets.ISO_8859_1))
                .contains("Main.class")
                .doesNotContain(".so");
    }

    @Test
    void anEarlierVersionOfAPackageIsRemoved() throws IOException {
        InstalledPort closed = new FakeFallback(root, "closed")
                .portfile("\"redistributable\": false")
                .build();
        Application app = application(closed, "linux-x86_64/libclosed.so.1", "linux-x86_64/libjniClosed.so");
        Path target = root.resolve("target");
        List<String> others = List.of("my-app-tools_3-1_amd64.deb", "my-app_3-1_arm64.deb");
        for (String name : others) {
            Trees.write(target.resolve(name), "");
        }
        Trees.write(target.resolve("my-app_3-1_amd64.deb"), "");

        new Packager(machine, List::of, new TestBuild(root).wiring().prefixes(), log, SETTINGS)
                .write(Packager.Kind.DEB, List.of(closed), closed.need().triplet(), false, app, target);

        assertThat(names(Trees.files(target)))
                .hasSize(3)
                .containsAll(others)
                .contains("my-app_2.0~snapshot-1_amd64.deb");
    }

    @Test
    void aRestrictedLibraryIsLeftOutUnderAnyPrefixAndFromDependenciesToo() throws IOException {
        InstalledPort closed = new FakeFallback(root, "closed")
                .portfile("\"redistributable\": false")
                .build();
        Path own = jar("app.jar", "com.example.closed", "", closed, "libclosed.so.1", "libjniClosed.so");
        Path unmarked = jar("old.jar", "org.old.closed", "library.0=libclosed.so.0", closed, "libclosed.so.0");
        Path unknown = jar(
                "other.jar",
                "org.other.secret",
                "restricted=dynamic\nrestrictedFile.0=libsecret.so.2\nrestrictedFile.1=plugins/hidden.so",
                closed,
                "libsecret.so.2",
                "plugins/hidden.so",
                "libjniSecret.so");

        Path files = unpack(
                write(application(own, List.of(unmarked, unknown)), closed).get(0));

        assertThat(names(Trees.files(files.resolve("usr/lib")))).containsExactly("libjniClosed.so", "libjniSecret.so");
        assertThat(JarCopy.names(files.resolve("usr/share/my-app/lib/other.jar")))
                .containsExactly("META-INF/nativeports/org.other.secret/linux-x86_64/port.properties");
        assertThat(files.resolve("usr/bin/my-app"))
                .content()
                .contains(
                        "-Dnativeports.com.example.closed.libraryPath=system",
                        "-Dnativeports.org.old.closed.libraryPath=system",
                        "-Dnativeports.org.other.secret.libraryPath=system");
        assertThat(log.lines())
                .contains("warn: libsecret.so.2 is left out of the package, because secret may not be redistributed");
    }

    @Test
    void aRestrictedLibraryThatCannotBeTakenOutIsRefused() throws IOException {
        InstalledPort open = new FakeFallback(root, "open").build();
        Path linked = jar("linked.jar", "com.example.secret", "restricted=static", open, "libjniSecret.so");
        Path inner = jar("inner.jar", "a.secret", "restricted=dynamic\nlibrary.0=libsecret.so", open, "libsecret.so");
        Path outer = root.resolve("outer.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(outer))) {
            zip.putNextEntry(new ZipEntry("BOOT-INF/lib/empty.jar"));
            zip.putNextEntry(new ZipEntry("BOOT-INF/lib/inner.jar"));
            Files.copy(inner, zip);
        }

        assertThatThrownBy(() -> write(application(linked, List.of()), open))
                .hasMessageContainingAll("secret may not be redistributed", "statically into libjniSecret.so");
        assertThatThrownBy(() -> write(application(outer, List.of()), open))
                .hasMessageContainingAll("secret may not be redistributed", "BOOT-INF/lib/inner.jar");
    }

    @Test
    void aLibraryWithAPrivateSonameShipsWithItsPort() throws IOException {
        FakeFallback fake = new FakeFallback(root, "beta").portfile("""
                "redistributable": true,
                "sources": {"conda": [{"platform": "x64-linux", "privateLibraries": ["libhelper.so.1"]}]}
                """);
        InstalledPort helper = new FakeFallback(root, "helx7z").build();
        InstalledPort built = fake.dependsOn(helper).build();
        Path copy = Files.copy(
                helper.library().libraries().get(0).link(), fake.prefix().resolve("lib/libhelx7z.so.1"));
        Library plain = built.library();
        Library library = new Library(
                plain.prefix(),
                plain.version(),
                plain.header(),
                plain.includeDirs(),
                plain.linkage(),
                plain.libraries(),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                Map.of(),
                List.of(new Library.Needed("libhelx7z.so.1", copy)),
                List.of());

        Path deb = write(
                        null, new InstalledPort(built.need(), built.origin(), library, built.installation(), List.of()))
                .get(0);

        assertThat(unpack(deb).resolve("usr/lib/x86_64-linux-gnu/libhelx7z.so.1"))
                .isRegularFile();
        assertThat(field(deb, "Depends")).isEqualTo("libc6 (>= 2.2.5)");
    }

    @Test
    void aStaticPortGetsOnlyADevelopmentPackage() throws IOException {
        List<Path> debs = write(
                null, new FakeFallback(root, "alpha").linkage(Linkage.STATIC).build());
        assertThat(names(debs)).containsExactly("libalpha-dev_1.2.3-1_amd64.deb");
        assertThat(unpack(debs.get(0)).resolve("usr/lib/x86_64-linux-gnu/libalpha.a"))
                .exists();
    }

    @Test
    void aMutatedLibraryGivesACopyOrAClearError() throws IOException {
        Path library = new FakeFallback(root, "alpha")
                .code("return 1;", "-Wl,-rpath,/x")
                .build()
                .library()
                .libraries()
                .get(0)
                .link();
        byte[] clean = Files.readAllBytes(library);
        Random random = new Random(11);
        int refused = 0;
        for (int round = 0; round < 300; round++) {
            byte[] bytes = clean.clone();
            for (int edit = 0; edit < 4; edit++) {
                bytes[random.nextBoolean() ? random.nextInt(600) : bytes.length - 1 - random.nextInt(2000)] =
                        (byte) random.nextInt();
            }
            try {
                assertThat(ElfCopy.of(
                                Files.write(library, bytes),
                                root.resolve("copy"),
                                root,
                                new SystemLayout("usr", "usr/lib/x86_64-linux-gnu")::place))
                        .isNotEmptyFile();
            } catch (PortException e) {
                assertThat(e.kind()).isEqualTo(ErrorKind.BAD_BINARY);
                refused++;
            }
        }
        assertThat(refused).isBetween(10, 290);
    }
}
