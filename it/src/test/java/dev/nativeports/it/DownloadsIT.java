package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Nginx;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.ProxyServer;
import dev.nativeports.it.harness.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An archive on a server with a password, reached as settings.xml says. */
class DownloadsIT {
    @TempDir
    Path folder;

    private Nginx nginx;
    private ProxyServer proxy;
    private Project project;

    @BeforeEach
    void serve() throws Exception {
        nginx = new Nginx(folder.resolve("nginx"));
        proxy = new ProxyServer();
        project = Project.empty(folder.resolve("project"))
                .env("MAVEN_OPTS", "-Xmx256m -XX:+UseSerialGC " + nginx.trustOptions())
                .write("ports/demo/vcpkg.json", "{\"name\": \"demo\", \"version\": \"1.0\", \"license\": \"MIT\"}");
        sh("""
                mkdir -p demo/include demo/lib
                echo 'int demo(void);' > demo/include/demo.h
                echo 'int demo(void) { return 1; }' | gcc -shared -fPIC -xc - -o demo/lib/libdemo.so
                tar -czf nginx/files/demo.tgz demo
                """);
    }

    @AfterEach
    void stop() throws Exception {
        proxy.close();
        nginx.close();
    }

    @Test
    void goesThroughTheProxyWithBothPasswordsAndShowsNeither() throws Exception {
        settings(proxy.settings("none.invalid"), Nginx.PASSWORD);

        from("\"urls\": [\"" + nginx.url() + "/demo.tgz?v=1%2B2\"]");
        String log = install("plain", "-X").succeeds();
        from("\"urls\": [\"" + nginx.tlsUrl() + "/demo.tgz\"]");
        log += install("tls", "-X").succeeds();

        assertThat(project.report("demo").path("origin").asText()).isEqualTo("archive");
        assertThat(proxy.served())
                .contains(
                        "GET " + nginx.url() + "/demo.tgz?v=1%2B2",
                        "CONNECT " + nginx.tlsUrl().replace("https://", ""));
        assertThat(log).doesNotContain(Nginx.PASSWORD, ProxyServer.PASSWORD);

        int requests = nginx.requests().size();
        sh("rm -r project/target");
        install("tls", "-o").succeeds();
        assertThat(install("cold", "-o").fails()).contains("offline", "demo.tgz");
        assertThat(nginx.requests()).hasSize(requests);
    }

    @Test
    void aNonProxyHostIsAskedDirectlyAndAWrongPasswordIsExplained() throws Exception {
        settings(proxy.settings("127.*"), "wrong-" + Nginx.PASSWORD);
        from("\"urls\": [\"" + nginx.tlsUrl() + "/demo.tgz\"]");

        assertThat(install("cache").fails())
                .contains("401", "<server> whose id is 127.0.0.1")
                .doesNotContain(Nginx.PASSWORD);
        assertThat(proxy.served()).isEmpty();
    }

    @Test
    void anArtifactThatUnpacksToTwoGigabytesFitsASmallHeap() throws Exception {
        sh("""
                truncate -s 2G demo/large
                tar -c demo | gzip -1 > nginx/files/demo.tgz
                mkdir -p repository/it/downloads/demo/%1$s
                cp nginx/files/demo.tgz repository/it/downloads/demo/%1$s/demo-%1$s.tgz
                """.formatted(folder.getFileName()));
        settings("""
                <profiles><profile><activation><activeByDefault>true</activeByDefault></activation>
                <repositories><repository><id>disk</id><url>%s</url></repository></repositories></profile></profiles>
                """.formatted(folder.resolve("repository").toUri()), Nginx.PASSWORD);
        from("\"coordinates\": \"it.downloads:demo:tgz:" + folder.getFileName() + "\"");

        install("cache", "-o").succeeds();

        Path include = Path.of(project.report("demo").at("/includeDirs/0").asText());
        assertThat(Files.size(include.resolveSibling("large"))).isEqualTo(2L << 30);
        Run.of(
                        folder,
                        "rm",
                        "-r",
                        Checkout.LOCAL_REPOSITORY.resolve("it/downloads").toString())
                .succeeds();
    }

    private void from(String place) throws Exception {
        project.write("ports/demo/portfile.json", """
                {"formatVersion": 1, "redistributable": true, "probe": {"header": "demo.h", "libraries": ["demo"]},
                 "sources": {"archive": [{"platform": "linux", %s, "sha256": "%s"}]}}
                """.formatted(
                        place, sh("sha256sum nginx/files/demo.tgz").substring(0, 64)));
    }

    private void settings(String elements, String password) throws Exception {
        project.write(
                "settings.xml",
                "<settings>" + elements + "<servers>" + Nginx.server("127.0.0.1", password)
                        + Nginx.server(nginx.plainId(), password) + "</servers></settings>");
    }

    private Run install(String cache, String... more) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(
                "-nsu",
                "-gs",
                "settings.xml",
                "nativeports:install",
                "-Dnativeports.ports=demo",
                "-Dnativeports.overlayPorts=ports"));
        arguments.addAll(List.of(more));
        return project.cache(folder.resolve(cache)).mvn(arguments.toArray(String[]::new));
    }

    private String sh(String script) throws Exception {
        return Run.of(folder, "sh", "-ec", script).succeeds();
    }
}
