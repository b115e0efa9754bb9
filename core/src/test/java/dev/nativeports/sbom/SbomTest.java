package dev.nativeports.sbom;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nativeports.api.Application;
import dev.nativeports.inventory.PortRecorder;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.LibraryLicences;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.PackageRecords;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FakeFallback;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cyclonedx.Version;
import org.cyclonedx.parsers.JsonParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SbomTest {
    @TempDir
    Path root;

    private Optional<String> packageUrl(String file) {
        Machine machine = new Machine(System.getenv(), root);
        return new PackageRecords(machine, Fixtures.commands()).packageUrl(root.resolve(file));
    }

    private static String document(List<InstalledPort> ports, Application application) {
        Sbom sbom = new Sbom();
        PortRecorder recorder = new PortRecorder(new LibraryLicences(Fixtures.commands()));
        ports.forEach(port -> sbom.addOwn(recorder.whole(port, Map.of()), true));
        return sbom.text(application);
    }

    @Test
    @NotQuick("it needs development packages")
    void theDocumentPassesTheSchemaAndNamesWhatIsReallyUsed() throws IOException {
        Path folder = Path.of("/usr/lib", Triplet.host().gnuTarget());
        Path file = folder.resolve("libuv.so.1");
        Library library = new Library(
                Path.of("/usr"),
                "1.44.2",
                Path.of("/usr/include/uv.h"),
                List.of(),
                Linkage.DYNAMIC,
                List.of(new LibraryFile("uv", file, file, "libuv.so.1")),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                Map.of(),
                List.of(new Library.Needed("libc.so.6", folder.resolve("libc.so.6"))),
                List.of());
        InstalledPort system = new InstalledPort(
                Fixtures.need(Fixtures.PORTS.resolve("libuv"), Triplet.host()),
                SourceKind.SYSTEM,
                library,
                null,
                List.of());
        InstalledPort alpha =
                new FakeFallback(root, "alpha").description("a \"b\" <c>\n").build();
        List<InstalledPort> ports = List.of(
                system, alpha, new FakeFallback(root, "beta").dependsOn(alpha).build());
        Application application = new Application(
                "org.example", "app", "1+x", null, "not a url", List.of("My terms"), null, List.of(), null, root);

        String text = document(ports, application);

        assertThat(new JsonParser().validate(text, Version.VERSION_16)).isEmpty();
        assertThat(new JsonParser().validate(text.replace("SHA-256", "SHA-7"), Version.VERSION_16))
                .isNotEmpty();
        assertThat(text).isEqualTo(document(ports, application)).doesNotContain(root.toString());
        JsonNode bom = new ObjectMapper().readTree(text);
        String installed = FakeFallback.run("dpkg-query", "--show", "--showformat=${Version}", "libuv1");
        assertThat(bom.at("/metadata/component/purl").asText()).isEqualTo("pkg:maven/org.example/app@1%2Bx");
        assertThat(bom.at("/components/0/purl").asText())
                .contains("/libuv1@" + installed.replace("+", "%2B") + "?arch=")
                .startsWith("pkg:deb/");
        assertThat(bom.at("/components/0/purl").asText()).contains("upstream=libuv1");
        assertThat(bom.at("/components/0/cpe").asText()).isEqualTo("cpe:2.3:a:libuv:libuv:1.44.2:*:*:*:*:*:*:*");
        assertThat(bom.at("/components/1/purl").asText()).contains("upstream=glibc");
        assertThat(bom.at("/components/0/hashes/0/content").asText())
                .isEqualTo(FakeFallback.run("sha256sum", file.toString()).substring(0, 64));
        assertThat(bom.at("/components/0/licenses/0/expression").asText()).isEqualTo("MIT");
        assertThat(bom.at("/components/1/purl").asText()).contains("/libc6@");
        assertThat(bom.at("/components/2/purl").asText()).isEqualTo("pkg:generic/alpha@1");
        assertThat(bom.at("/dependencies/3/dependsOn/0").asText())
                .isEqualTo(bom.at("/components/2/bom-ref").asText());
    }

    @Test
    void aWheelsAndACondaEnvironmentsRecordsGiveThePackage() throws IOException {
        Trees.write(root.resolve("env/conda-meta/rdma-core-65.0-h7b_0.json"), "{\"files\": [\"lib/libibverbs.so.1\"]}");
        Trees.write(
                root.resolve("env/site/nvidia_nccl_cu13-2.28.3.dist-info/RECORD"),
                "nvidia/nccl/lib/libnccl.so.2,sha256=x,1\n");

        assertThat(packageUrl("env/lib/libibverbs.so.1")).contains("pkg:conda/rdma-core@65.0?build=h7b_0");
        assertThat(packageUrl("env/site/nvidia/nccl/lib/libnccl.so.2")).contains("pkg:pypi/nvidia-nccl-cu13@2.28.3");
        assertThat(packageUrl("env/lib/libother.so")).isEmpty();
    }
}
