package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.ForeignJvms;
import dev.nativeports.it.harness.Jars;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DLLs that follow the rules of Microsoft's compiler, with bindings from zig, under Wine. */
@NeedsConda
class MicrosoftDllsIT {
    @TempDir
    Path folder;

    private Project project(String port, String main) throws Exception {
        return Project.configured(
                        folder.resolve("app"), "<ports><port>" + port + "</port></ports><targets>x64-windows</targets>")
                .cache(Checkout.KEPT)
                .write(
                        "src/main/java/Main.java",
                        "public class Main { public static void main(String[] args) { " + main + " } }");
    }

    private String underWine(Project project) throws Exception {
        return ForeignJvms.run(
                        ForeignJvms.windows(Checkout.ROOT.resolve("it/target/wine")), ";", folder, project, "Main")
                .succeeds();
    }

    @Test
    void theCxxLibraryIsLeftToTheMachineUnlessBundleNamesThePort() throws Exception {
        Project project = project(
                "zeromq", "System.out.println(\"context \" + (nativeports.zeromq.Zeromq.zmq_ctx_new() != null));");

        assertThat(project.mvn("package").succeeds())
                .containsPattern(
                        "WARNING.* zeromq needs MSVCP140.dll of .*, version 14[.][0-9]+ or newer.*bundle=zeromq");
        assertThat(Jars.entries(project.jar()).keySet()).noneMatch(name -> name.contains("msvcp"));

        assertThat(project.mvn("package", "nativeports:sbom", "-Dnativeports.bundle=zeromq")
                        .succeeds())
                .contains("msvcp140.dll (LicenseRef-Microsoft")
                .doesNotContain("[WARNING]");
        Map<String, String> entries = Jars.entries(project.jar());
        assertThat(entries.keySet()).anyMatch(name -> name.endsWith("licenses/msvcp140/LICENSE.TXT"));
        String carried = entries.keySet().stream()
                .filter(name -> name.matches(".*/msvcp140[.][0-9a-f]{8}[.]dll"))
                .findFirst()
                .orElseThrow();
        assertThat(entries.get(carried).contains("Microsoft Code Signing PCA"))
                .as("it keeps its signature")
                .isTrue();
        assertThat(entries.entrySet().stream()
                        .filter(file -> file.getKey().contains("/libzmq"))
                        .map(file -> file.getValue().contains(Path.of(carried).getFileName() + "\0")))
                .containsExactly(true);
        assertThat(project.read("target/nativeports-sbom.cdx.json")).contains("pkg:conda/vc14_runtime@");
        assertThat(underWine(project)).contains("context true");
    }

    @Test
    void longDoubleHasTheSizeThatTheDllGivesIt() throws Exception {
        Project project = project("real", """
                nativeports.real.Real.pair pair = new nativeports.real.Real.pair();
                nativeports.real.Real.fill(pair, 5);
                System.out.println(pair.sizeof() + " " + pair.value() + " " + pair.after() + " " + nativeports.real.Real.half(3));
                """)
                .write("ports/real/vcpkg.json", "{\"name\": \"real\", \"version\": \"1\", \"license\": \"MIT\"}")
                .write("ports/real/portfile.json", """
                        {"formatVersion": 1, "redistributable": true, "probe": {"header": "real.h", "libraries": ["real"]},
                         "bindings": {"headers": ["real.h"]}}""")
                .write("prefix/include/real.h", """
                        struct pair { long double value; int after; };
                        __declspec(dllexport) void fill(struct pair *pair, long double value);
                        __declspec(dllexport) long double half(long double value);
                        """)
                .write("prefix/lib/real.c", """
                        #include "../include/real.h"
                        int _fltused;
                        void fill(struct pair *pair, long double value) { pair->value = value; pair->after = 7; }
                        long double half(long double value) { return value / 2; }
                        """)
                .write("prefix/bin/README", "");
        Run.of(
                        project.path("prefix/lib"),
                        "clang",
                        "--target=x86_64-pc-windows-msvc",
                        "-fuse-ld=lld",
                        "-nostdlib",
                        "-shared",
                        "-Wl,-noentry,-implib:real.lib",
                        "real.c",
                        "-o",
                        "../bin/real.dll")
                .succeeds();

        project.mvn(
                        "package",
                        "-Dnativeports.overlayPorts=ports",
                        "-Dnativeports.searchPaths=" + project.path("prefix"))
                .succeeds();

        assertThat(underWine(project)).contains("16 5.0 7 1.5");
    }
}
