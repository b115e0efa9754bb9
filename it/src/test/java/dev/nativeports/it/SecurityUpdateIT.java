package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.ManualPage;
import dev.nativeports.it.harness.Nginx;
import dev.nativeports.it.harness.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/tasks/security-update.md against nginx, and goes on with more modules. */
class SecurityUpdateIT {
    @Test
    void aFixReachesEveryModuleAndCanBeTakenBack(@TempDir Path folder) throws Exception {
        try (Nginx nginx = new Nginx(folder.resolve("nginx"))) {
            Project root =
                    Project.empty(folder.resolve("company")).localRepository(Checkout.repositoryWithoutExamples());
            root.write(
                            "settings.xml",
                            "<settings><pluginGroups><pluginGroup>dev.nativeports</pluginGroup></pluginGroups><servers>"
                                    + Nginx.server("acme", Nginx.PASSWORD) + "</servers></settings>")
                    .write(".mvn/maven.config", "--global-settings=" + root.path("settings.xml") + "\n")
                    .write("service/src/main/java/Main.java", """
                            public class Main {
                                public static void main(String[] arguments) {
                                    System.out.println("[" + nativeports.zlib.Zlib.zError(-1000000).getString() + "]");
                                }
                            }
                            """);

            assertThat(ManualPage.follow(
                            "docs/tasks/security-update.md",
                            root,
                            Map.of("https://repo.example.com/releases", nginx.url() + "/company")))
                    .isEqualTo(6);

            assertThat(root.java(List.of(root.path("service/target/service-1.jar")), "Main")
                            .succeeds())
                    .contains("[]");
            otherModulesFollowTheParent(root);
        }
    }

    private static void otherModulesFollowTheParent(Project root) throws Exception {
        String service = root.read("service/pom.xml");
        String bare = service.replaceFirst(
                "(?s)<build>.*</build>",
                "<dependencies><dependency><groupId>example.platform</groupId>"
                        + "<artifactId>service</artifactId><version>1</version></dependency></dependencies>");
        root.write("other/pom.xml", service.replace(">service<", ">other<").replace("<port>zlib", "<port>libuv"))
                .write("bare/pom.xml", bare.replaceFirst(">service<", ">bare<"))
                .edit("pom.xml", "<modules>", "<modules><module>other</module><module>bare</module>");

        assertThat(root.mvn("nativeports:lock", "-Dnativeports.port=zilb").fails())
                .contains("zilb");
        assertThat(root.path("other/nativeports.lock.json")).doesNotExist();
        root.mvn("nativeports:lock", "-Dnativeports.port=zlib").succeeds();
        root.mvn("nativeports:resolve", "-Dnativeports.locked").succeeds();

        // The module's own list must not hide the parent's.
        root.edit("pom.xml", "zlib>=1.3.2#3", "libuv&lt;1");
        assertThat(root.mvn("nativeports:plan").fails()).contains("has libuv<1, here or in a parent");

        root.edit("service/pom.xml", "<constraints>", "<constraints combine.self=\"override\">")
                .edit("pom.xml", "libuv&lt;1", "zlib>=9");
        assertThat(root.mvn("compile", "-pl", "bare", "-am").fails()).contains("a dependency brings zlib 1.2.13");
        root.edit("bare/pom.xml", "</version></dependency>", "</version><scope>runtime</scope></dependency>");
        assertThat(root.mvn("compile", "-pl", "bare", "-am").fails()).contains("a dependency brings zlib 1.2.13");
        root.edit("bare/pom.xml", "<dependencies>", "<packaging>pom</packaging><dependencies>");
        assertThat(root.mvn("compile", "-pl", "bare", "-am").fails()).contains("a dependency brings zlib 1.2.13");
        assertThat(root.mvn("nativeports:deb", "-pl", "bare", "-am").fails())
                .contains("a dependency brings zlib 1.2.13");

        root.edit(
                        "pom.xml",
                        "<modules>",
                        "<properties><nativeports.overrides>zlib=0</nativeports.overrides></properties><modules>")
                .edit(
                        "service/pom.xml",
                        "</ports>",
                        "</ports><overrides><override>zlib=1.3.2#4</override></overrides>");
        assertThat(root.mvn("nativeports:resolve", "-pl", "service").succeeds()).contains("@1.3.2#4");

        root.edit(
                "other/pom.xml",
                "</ports>",
                "</ports><registries><registry><kind>filesystem</kind><path>../registry</path><packages>acme-*</packages></registry></registries>");
        assertThat(root.mvn("nativeports:resolve", "-pl", "other").fails()).contains("registry for zlib would be lost");
        root.edit("other/pom.xml", "<registries>", "<registries combine.children=\"append\">")
                .edit(
                        "pom.xml",
                        "<registries>",
                        "<ports><port><name>zlib</name><below>2</below></port></ports><registries>");
        assertThat(root.mvn("nativeports:resolve", "-pl", "other").fails())
                .contains("libuv would take <name>, <below> from the inherited zlib");
        root.edit("other/pom.xml", "<ports>", "<ports combine.self=\"override\">");
        root.mvn("nativeports:resolve", "-pl", "other").succeeds();
    }
}
