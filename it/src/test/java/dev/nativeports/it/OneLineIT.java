package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nativeports.it.harness.BareRoot;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Nginx;
import dev.nativeports.it.harness.Project;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Libraries that have no port, named by where they come from. */
class OneLineIT {
    @TempDir
    Path folder;

    private static Project calling(Project project, String expression, String... classes) throws IOException {
        String imports = Stream.of(classes)
                .map(name -> "import static nativeports." + name + ".*;\n")
                .collect(Collectors.joining());
        return project.write(
                "src/main/java/Main.java",
                imports + "public class Main { public static void main(String[] a) { System.out.println(" + expression
                        + "); } }");
    }

    /** Both packages name a licence of their own. Only bdw-gc's text is worded as the usual free ones are. */
    @Test
    @NeedsConda
    void aCondaPackagesOwnLicenceIsJudgedByItsText() throws Exception {
        Project project = Project.withPorts(folder.resolve("app"), "conda:bdw-gc", "conda:pgplot");

        assertThat(project.mvn("nativeports:bind").succeeds())
                .containsPattern("bdw-gc carries .*libgc[.]so")
                .containsPattern("WARNING.* leaves out the libraries of pgplot, .*LicenseRef-pgplot.*bundle=pgplot");
    }

    @Test
    void aModuleAndAFolderGoIntoOnePortableJarAndAnEditReachesIt() throws Exception {
        Project project = Project.withPorts(
                        folder.resolve("app"), "pkgconfig:gmp>=6", "folder:src/main/c", "pkgconfig:absent?")
                .write("src/main/c/geo.h", "int area(int side);\n")
                .write("src/main/c/geo.c", "int area(int side) { return side * side; }\n");
        calling(project, "area(3) + \" \" + __gmp_version().getString()", "c.C", "gmp.Gmp");
        String[] build = {"package", "-Dnativeports.portable", TinyProject.DEBUG};

        String log = project.mvn(build).succeeds();

        assertThat(log)
                .contains("absent is disabled: there is no pkg-config file absent.pc")
                .doesNotContain("no licence text");
        assertThat(new BareRoot(folder.resolve("root"))
                        .java(project.jar(), "Main")
                        .succeeds())
                .contains("9 6.2.1");
        assertThat(project.read("target/nativeports/usage/gmp.md")).contains("nativeports.gmp.Gmp");
        assertThat(project.path("target/nativeports/pkgconfig/c.pc")).exists();
        assertThat(project.mvn(build).succeeds())
                .contains("nothing has changed since the last build", "absent is disabled");

        project.edit("src/main/c/geo.c", "side * side", "side + side")
                .mvn(build)
                .succeeds();
        assertThat(project.java("Main").succeeds()).contains("6 6.2.1");

        project.mvn("nativeports:sbom", "nativeports:lock").succeeds();
        assertThat(project.read("target/nativeports-sbom.cdx.json"))
                .contains("pkg:deb/debian/libgmp10@", "libc-native.so");
        project.mvn("nativeports:install", "-Dnativeports.locked").succeeds();
        assertThat(project.mvn("nativeports:plan", "-Dnativeports.ports=pkgconfig:gmp>=99")
                        .fails())
                .contains("6.2.1", "99");
    }

    @Test
    void thePomAddsToAWrittenPortAndToADerivedOne() throws Exception {
        Project project = Project.configured(folder, """
                <ports>
                  <port><name>libuv</name><skip>uv_fs_*, uv_tty_*</skip></port>
                  <port>
                    <from>folder:.</from><name>mine</name>
                    <headers><header>extra.h</header></headers>
                    <definitions>WIDE, LABEL="a,b"</definitions>
                    <macros>int SUM(int a, int b), int NEGATED(int a)</macros>
                  </port>
                </ports>
                """)
                .write(
                        "mine.h",
                        "struct box {\n#ifdef WIDE\nlong pad;\n#endif\nint size; };\nint size_of(struct box *box);\n")
                .write("extra.h", "#define SUM(a, b) ((a) + (b))\n#define NEGATED(a) (-(a))\n#define TEXT LABEL\n")
                .write("mine.c", "#include \"mine.h\"\nint size_of(struct box *box) { return box->size; }\n");
        calling(
                project,
                "size_of(new box().size(7)) + \" \" + SUM(NEGATED(1), 3) + \" \" + TEXT  + \" \" + uv_version()",
                "mine.Mine",
                "libuv.Libuv");

        project.mvn("package").succeeds();

        assertThat(project.java("Main").succeeds()).contains("7 2 a,b " + 0x012c02);
        assertThat(project.report("libuv").path("bindings").path("skipped").toString())
                .contains("uv_fs_open", "uv_tty_init");
    }

    @Test
    void anUnknownNameGetsFormsToPasteAndDownloadsNothing() throws Exception {
        Project project = Project.withPorts(folder, "gmp").cache(folder.resolve("cache"));

        assertThat(project.mvn("nativeports:install").fails())
                .contains("there is no port 'gmp'", "<port>pkgconfig:gmp</port>", "<port>apt:libgmp-dev</port>");
        assertThat(project.path("cache/downloads-v1")).doesNotExist();
    }

    @Test
    @NeedsConda
    void aCondaPackageIsLockedAndThenBuiltFromAChannelWithNoClient() throws Exception {
        Project project = calling(
                        Project.withPorts(folder.resolve("app"), "conda:yaml>=0.2"),
                        "yaml_get_version_string().getString()",
                        "yaml.Yaml")
                .cache(folder.resolve("near"));
        project.mvn("nativeports:lock", "-Dnativeports.platforms=x64-linux-dynamic,x64-windows")
                .succeeds();
        JsonNode locked = new ObjectMapper()
                .readTree(project.read("nativeports.lock.json"))
                .at("/ports/0");
        assertThat(locked.path("registry").asText()).isEqualTo("conda:yaml");
        assertThat(locked.at("/sources/conda").findValuesAsText("platform"))
                .containsExactly("x64-linux", "x64-windows");
        assertThat(locked.path("downloads").findValuesAsText("name")).anyMatch(name -> name.startsWith("libgcc"));

        try (Nginx server = new Nginx(folder.resolve("nginx"))) {
            Path subdir = Files.createDirectories(server.root().resolve("forge/linux-64"));
            for (Path file : TinyProject.files(folder.resolve("near/downloads-v1"), "/content")) {
                String name =
                        file.getParent().getFileName().toString().replaceFirst("-\\p{XDigit}{20}-\\p{XDigit}{8}$", "");
                Files.copy(file, subdir.resolve(name + ".conda"));
            }
            project.cache(folder.resolve("far")).env("PATH", "/usr/bin:/bin").env("NATIVEPORTS_CONDA_CLIENT", "none");
            assertThat(project.mvn("package", "-Dnativeports.locked").fails())
                    .contains("conda:yaml: no conda client was found", "-Dnativeports.condaChannel=URL");

            project.write(
                            "settings.xml",
                            "<settings><servers>"
                                    + Nginx.server(URI.create(server.url()).getAuthority(), Nginx.PASSWORD)
                                    + "</servers></settings>")
                    .mvn(
                            "package",
                            "nativeports:sbom",
                            "-s",
                            "settings.xml",
                            "-Dnativeports.locked",
                            "-Dnativeports.condaChannel=" + server.url() + "/forge")
                    .succeeds();
        }

        assertThat(new BareRoot(folder.resolve("root"))
                        .java(project.jar(), "Main")
                        .succeeds())
                .contains(locked.path("version").asText());
        assertThat(project.read("target/nativeports-sbom.cdx.json")).contains("pkg:conda/yaml@", "\"MIT\"");
        assertThat(project.mvn("nativeports:plan", "-Dnativeports.sources=system")
                        .fails())
                .contains("the sources leave conda out");
    }

    @Test
    @NeedsConda
    void newWritesACondaPackageDownWithPinsForEachPlatform() throws Exception {
        Project author = Project.empty(folder);

        String log = author.mvn(
                        "nativeports:new",
                        "nativeports:lint",
                        "nativeports:test-port",
                        "-Dnativeports.from=conda:yaml",
                        "-Dnativeports.port=yaml")
                .succeeds();

        assertThat(log).contains("yaml from conda: passed");
        assertThat(author.read("ports/yaml/portfile.json")).contains("\"x64-linux\"", "\"x64-windows\"", "\"sha256\"");
    }
}
