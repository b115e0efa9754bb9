package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.BareRoot;
import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Jars;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Nginx;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.RedisServer;
import dev.nativeports.it.harness.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A portable jar, on a machine that has none of its libraries. */
class SelfContainedIT {
    @TempDir
    Path folder;

    @Test
    void itRunsInARootWithOnlyAJvmAndTheCLibrary() throws Exception {
        BareRoot root = new BareRoot(folder.resolve("root"));
        Project project = Project.copyOf("projects/self-contained", folder.resolve("app"));

        String log = project.mvn("package").succeeds();

        assertThat(log)
                .containsPattern("curl takes \\d\\d[.]\\d MB in the jar before compression, with [23]\\d libraries")
                .doesNotContain("[WARNING] the jar");
        Map<String, String> entries = Jars.entries(project.jar());
        String curl = "META-INF/nativeports/curl/linux-x86_64/";
        assertThat(entries)
                .containsKeys(
                        curl + "licenses/libcurl4/copyright",
                        curl + "licenses/libssl3/copyright",
                        curl + "licenses/common-licenses/Apache-2.0");
        assertThat(entries.keySet()).noneMatch(name -> name.matches(".*/(libc|libm|libresolv|ld-linux)[-.].*"));
        assertThat(entries)
                .allSatisfy((name, content) -> assertThat(
                                content.contains(folder.toString()) || content.contains(Checkout.CACHE.toString()))
                        .as(name)
                        .isFalse());
        try (Nginx web = new Nginx(Files.createDirectory(folder.resolve("web")));
                RedisServer redis = new RedisServer(Files.createDirectory(folder.resolve("redis")))) {
            Files.writeString(web.root().resolve("page"), "text");
            Files.copy(web.certificate(), folder.resolve("root/trusted.pem"));
            Files.copy(web.certificate(), project.path("trusted.pem"));
            String[] arguments = {"example.SelfContained", page(web), redis.port(), "trusted.pem"};
            // This machine's JVM has loaded a zlib of its own by then, and the bare one has not.
            for (Run run : List.of(root.java(project.jar(), arguments), project.java(arguments))) {
                assertThat(run.succeeds())
                        .contains("curl 0 200", "redis hello", "libuv 0", "ibverbs 4")
                        .containsPattern("mapped libz[.]\\w{8}[.]so[.]1")
                        .containsPattern("mapped libmlx5-rdmav\\d+[.]so");
            }
        }
    }

    @Test
    @NeedsConda
    void condasCurlBringsItsAuthoritiesAndChecksAServerAgainstThem() throws Exception {
        BareRoot root = new BareRoot(folder.resolve("root"));
        Project project = Project.configured(
                folder.resolve("app"), "<ports>curl</ports><sources>conda</sources><portable>true</portable>");
        Matcher example = Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(Checkout.ROOT.resolve("ports/curl/usage")));
        assertThat(example.find()).isTrue();
        project.write("src/main/java/Example.java", example.group(1));

        assertThat(project.mvn("package").succeeds()).doesNotContain("[WARNING] the jar");

        try (Nginx web = new Nginx(folder.resolve("web"))) {
            Files.writeString(web.root().resolve("page"), "the page's text");
            Files.copy(web.certificate(), folder.resolve("root/trusted.pem"));

            // With no list to read, libcurl would say "Problem with the SSL CA cert".
            assertThat(root.java(project.jar(), "Example", page(web)).fails()).contains("SSL peer certificate");
            assertThat(root.java(Map.of("CURL_CA_BUNDLE", "/trusted.pem"), project.jar(), "Example", page(web))
                            .succeeds())
                    .isEqualTo("the page's text\n");
        }
    }

    /** OpenMP's threads end with pthread_exit, for which glibc opens libgcc_s by name. The root has none. */
    @Test
    @NeedsConda
    void aLibrarysThreadsCanExit() throws Exception {
        BareRoot root = new BareRoot(folder.resolve("root"));
        Path sweep = Checkout.ROOT.resolve("it/sweep");
        Project project = Project.withPorts(folder.resolve("app"), "conda:liblightgbm")
                .write("src/main/java/Job.java", Files.readString(sweep.resolve("conda/liblightgbm.java")))
                .write("src/main/java/Check.java", Files.readString(sweep.resolve("Check.java")));

        project.mvn("package", "-Dnativeports.portable", "-Dmaven.compiler.source=17", "-Dmaven.compiler.target=17")
                .succeeds();

        assertThat(root.java(Map.of("OMP_NUM_THREADS", "2"), project.jar(), "Job")
                        .succeeds())
                .contains("checked: 9.0");
    }

    private static String page(Nginx web) {
        return web.tlsUrl().replace("://", "://" + Nginx.USER + ":" + Nginx.PASSWORD + "@") + "/page";
    }

    /** Class sharing changes the order in which reflection lists methods. */
    @Test
    void twoJvmsBuildTheSameFiles() throws Exception {
        List<Map<String, String>> jars = new ArrayList<>();
        for (String sharing : List.of("off", "auto")) {
            Project project = Project.withPorts(folder.resolve(sharing), "hiredis")
                    .cache(folder.resolve("cache " + sharing))
                    .env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -Xshare:" + sharing);
            project.mvn("package", "-Dnativeports.portable", "-Dnativeports.sources=system")
                    .succeeds();
            Map<String, String> entries = Jars.entries(project.jar());
            entries.keySet().removeIf(name -> name.startsWith("META-INF/maven/"));
            jars.add(entries);
        }

        assertThat(jars.get(0).keySet())
                .isEqualTo(jars.get(1).keySet())
                .allMatch(name -> jars.get(0).get(name).equals(jars.get(1).get(name)));
    }
}
