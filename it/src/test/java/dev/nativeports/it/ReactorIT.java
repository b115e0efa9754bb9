package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.ManualPage;
import dev.nativeports.it.harness.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A parent, a module with a port, a module with none, and a packaging module, as docs/tasks/reactor.md has them. */
class ReactorIT {
    private static final String SBOM = "/target/nativeports-sbom.cdx.json";
    private static final String DEB = "dist/target/shop_1-1_amd64.deb";

    @TempDir
    Path folder;

    @Test
    void theRootGivesWhatEachModuleGives() throws Exception {
        Project root = Project.empty(folder.resolve("shop")).localRepository(Checkout.repositoryWithoutExamples());
        assertThat(ManualPage.follow("docs/tasks/reactor.md", root)).isEqualTo(2);
        String sbom = root.read("dist" + SBOM);
        byte[] deb = Files.readAllBytes(root.path(DEB));
        assertThat(sbom).contains("/libuv1@", "events-1.jar");
        assertThat(root.run(List.of("dpkg-deb", "--field", DEB, "Depends")).succeeds())
                .contains("libuv1");
        assertThat(root.path("target")).doesNotExist();

        // With no package before them, and with no module installed.
        root.shell("rm dist/target/*.deb */target/*.json").succeeds();
        assertThat(root.mvn(
                                "-T2",
                                "-pl",
                                "dist",
                                "-am",
                                "nativeports:deb",
                                "nativeports:rpm",
                                "nativeports:sbom",
                                "nativeports:resolve",
                                "nativeports:plan",
                                "nativeports:install",
                                "nativeports:tree",
                                "nativeports:usage",
                                "nativeports:doctor",
                                "nativeports:outdated",
                                "nativeports:export",
                                "nativeports:bind")
                        .succeeds())
                .doesNotContain("Module parent", "WARNING");
        assertThat(root.path(DEB)).hasBinaryContent(deb);
        assertThat(root.read("dist" + SBOM)).isEqualTo(sbom);
        assertThat(root.path("service/target/service-1-1.x86_64.rpm")).exists();
        assertThat(root.path("events/target/nativeports-prefix")).exists();
        assertThat(root.path("service/target/nativeports-prefix")).doesNotExist();
        assertThat(root.mvn("-o", "-pl", "dist", "nativeports:deb").fails())
                .contains("shop needs example.shop:service:jar:1", "-am");

        // In the module's own folder, from what was published.
        Path published = folder.resolve("published");
        root.mvn("deploy", "-DaltDeploymentRepository=team::default::" + published.toUri())
                .succeeds();
        assertThat(published.resolve("example/shop/service/1/service-1-nativeports-sbom.cdx.json"))
                .hasContent(root.read("service" + SBOM));
        deb = Files.readAllBytes(root.path(DEB));
        root.shell("rm -r dist/target; cd dist; mvn nativeports:deb nativeports:sbom")
                .succeeds();
        assertThat(root.path(DEB)).hasBinaryContent(deb);
        assertThat(root.read("dist" + SBOM)).isEqualTo(sbom);

        JsonNode found = new ObjectMapper()
                .readTree(Project.empty(folder.resolve("auditor"))
                        .shell("mvn -q " + Checkout.PLUGIN
                                + ":inspect -Dnativeports.json -Dnativeports.jar=../published 2>/dev/null")
                        .succeeds()
                        .replaceAll("\u001b\\[0?m", ""));
        assertThat(found.at("/libraries/0/archive").asText()).isEqualTo("published/example/shop/events/1/events-1.jar");
        assertThat(found.at("/libraries/0/purl").asText()).contains("/libuv1@");

        withNoExtensionAndEveryGoalBoundInTheParent(root);
    }

    private static void withNoExtensionAndEveryGoalBoundInTheParent(Project root) throws Exception {
        root.shell("rm -r */target").succeeds();
        root.edit("pom.xml", "<extensions>true</extensions>", "")
                .edit("pom.xml", "<maintainer>", "<skip>${off}</skip><classifiers>true</classifiers><maintainer>")
                .edit("pom.xml", "<properties>", "<properties><off>false</off>")
                .edit(
                        "pom.xml",
                        "<goal>sbom</goal>",
                        "<goal>install</goal><goal>bind</goal><goal>attach</goal><goal>sbom</goal><goal>deb</goal><goal>rpm</goal>")
                .edit(
                        "pom.xml",
                        "</executions>",
                        "<execution><id>others</id><phase>validate</phase><goals><goal>resolve</goal>"
                                + "<goal>plan</goal><goal>tree</goal><goal>export</goal></goals></execution></executions>")
                .edit(
                        "events/pom.xml",
                        "<build>",
                        "<dependencies><dependency><groupId>org.bytedeco</groupId>"
                                + "<artifactId>javacpp</artifactId><version>1.5.14</version></dependency></dependencies><build>")
                .edit(
                        "service/pom.xml",
                        "</dependencies>",
                        "<dependency><groupId>example.shop</groupId><artifactId>events</artifactId>"
                                + "<version>1</version><classifier>x64-linux</classifier></dependency></dependencies>");

        // Nothing is built yet, and the parent's skip is not the modules'.
        root.edit("pom.xml", "<off>false", "<off>true")
                .edit("events/pom.xml", "<build>", "<properties><off>false</off></properties><build>")
                .edit("service/pom.xml", "<dependencies>", "<properties><off>false</off></properties><dependencies>");
        root.mvn("nativeports:sbom").succeeds();
        assertThat(root.read("service" + SBOM)).contains("/libuv1@");
        assertThat(root.path("dist" + SBOM)).doesNotExist();

        root.edit("pom.xml", "<off>true", "<off>false").mvn("-T2", "package").succeeds();
        assertThat(root.shell("dpkg-deb --extract " + DEB + " dist/target/root; dist/target/root/usr/bin/shop")
                        .succeeds())
                .contains("serving with libuv 1");
        assertThat(root.read("dist" + SBOM)).contains("/libuv1@", "events-1-x64-linux.jar");
    }
}
