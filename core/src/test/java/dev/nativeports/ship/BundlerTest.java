package dev.nativeports.ship;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.PortException;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.apt.AptSource;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BundlerTest {
    private static final String FOLDER =
            "META-INF/nativeports/alpha/" + Triplet.host().javacppPlatform() + "/";
    private static final String FREE = "\"redistributable\": true";

    private static ShippingBench shop;
    private static Path prefix;
    private static Bindings bindings;

    @BeforeAll
    static void install(@TempDir Path folder) throws IOException {
        shop = new ShippingBench(folder);
        prefix = shop.install("prefix", 21003, true);
        bindings = shop.bindings(prefix);
        for (String name :
                List.of("info/licenses/terms.txt", "usr/share/doc/alpha/copyright", "include/license.h", "README")) {
            Trees.write(prefix.resolve(name), name);
        }
    }

    private static FileSet payload(SourceKind origin, String fields, List<String> bundle, List<String> ceilings)
            throws IOException {
        return shop.bundler(bundle, ceilings)
                .payload(List.of(shop.alpha(prefix, origin, fields)), Map.of("alpha", bindings), List.of(), Map.of())
                .files();
    }

    private static FileSet payload(String fields) throws IOException {
        return payload(AptSource.KIND, fields, List.of(), List.of());
    }

    @Test
    void aFallbackBringsItsLibrariesAndLicensesButNoStub() throws IOException {
        assertThat(payload(FREE).files().keySet().stream().map(name -> name.replace(FOLDER, "")))
                .containsExactly(
                        "libalpha.so.1",
                        "libbeta.so.1",
                        "libjnialpha.so",
                        ShippingBench.LINKER,
                        "licenses/info/licenses/terms.txt",
                        "licenses/usr/share/doc/alpha/copyright");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyTheProjectsOwnCodeKeepsItsDebuggingInformation(boolean downloaded) throws IOException {
        Path built = shop.install("debug " + downloaded, 21003, true);
        shop.compile(built.resolve("lib/libbeta.so.1"), "int beta(int a_parameter) { return a_parameter; }", "-g");
        InstalledPort plain = shop.alpha(built, AptSource.KIND, FREE);
        List<Download> downloads = downloaded ? List.of(new Download("alpha", "pkg:generic/alpha", "")) : List.of();
        FileSet files = shop.payload(new InstalledPort(
                plain.need(), plain.origin(), plain.library(), new Installation(built, built, downloads), List.of()));

        assertThat(Files.readString(files.files().get(FOLDER + "libbeta.so.1"), StandardCharsets.ISO_8859_1)
                        .contains("a_parameter"))
                .isEqualTo(!downloaded);
        assertThat(shop.run(shop.jar(files), "call")).contains("value 21003");
    }

    @ParameterizedTest
    @CsvSource({
        "apt, true, null, other, true",
        "apt, true, false, other, false",
        "apt, false, null, other, false",
        "apt, false, true, other, false",
        "apt, false, false, alpha, true",
        "system, true, true, other, false",
        "system, false, null, alpha, true"
    })
    void aFallbackIsBundledWithPermissionAndAnyLibraryWhenItIsNamed(
            SourceKind origin, boolean redistributable, String bundle, String named, boolean expected)
            throws IOException {
        FileSet payload = payload(
                origin,
                "\"redistributable\": " + redistributable + ", \"bundle\": " + bundle,
                List.of(named),
                List.of());

        assertThat(payload.files().containsKey(FOLDER + "libalpha.so.1")).isEqualTo(expected);
    }

    @Test
    void theDescriptorNamesTheFilesThatMayNotBeRedistributed() throws IOException {
        FileSet closed = payload(AptSource.KIND, "\"redistributable\": false", List.of("alpha"), List.of());

        assertThat(closed.contents().get(FOLDER + "port.properties"))
                .asString(StandardCharsets.UTF_8)
                .contains("restricted=dynamic\nrestrictedFile.0=libalpha.so.1\nrestrictedFile.1=libbeta.so.1\ns");
        assertThat(payload(FREE).contents().get(FOLDER + "port.properties"))
                .asString(StandardCharsets.UTF_8)
                .doesNotContain("restricted");
    }

    @Test
    void aPortThatNoBindingsUseShipsOnlyItsDescriptor() throws IOException {
        FileSet payload = shop.payload(List.of(shop.alpha(prefix, AptSource.KIND, FREE)), Map.of(), List.of());

        assertThat(payload.files()).isEmpty();
        assertThat(payload.contents()).containsKey(FOLDER + "port.properties");
    }

    @Test
    void theRunTimeClassesComeWithSourcesAndSuitJava8() throws IOException {
        Map<String, byte[]> contents = shop.runtime().classes().contents();

        assertThat(contents)
                .containsKeys("nativeports/NativePorts.class", ShippedRuntime.LOADER.replace('.', '/') + ".class");
        assertThat(shop.runtime().sources().contents()).containsKey("nativeports/NativePorts.java");
        contents.forEach((name, bytes) -> {
            if (name.endsWith(".class")) {
                assertThat(bytes[7]).as(name).isEqualTo((byte) 52);
                assertThat(new String(bytes, StandardCharsets.ISO_8859_1))
                        .as(name)
                        .doesNotContain("dev/nativeports", "jspecify");
            }
        });
    }

    @Test
    void floorsAreReportedAndCeilingsHold() throws IOException {
        List<String> floors = shop.bundler(List.of(), List.of())
                .payload(
                        List.of(shop.alpha(prefix, AptSource.KIND, FREE)),
                        Map.of("alpha", bindings),
                        List.of(),
                        Map.of())
                .symbolFloors()
                .get("alpha");

        assertThat(floors).singleElement().asString().startsWith("GLIBC_2.");
        assertThat(payload(AptSource.KIND, FREE, List.of(), List.of(floors.get(0), "GLIBCXX_1"))
                        .files())
                .isNotEmpty();
        assertThatThrownBy(() -> payload(AptSource.KIND, FREE, List.of(), List.of("GLIBC_2.1")))
                .hasMessageContaining("libjnialpha.so needs " + floors.get(0) + ", above GLIBC_2.1");
        assertThatThrownBy(() -> payload(AptSource.KIND, FREE, List.of(), List.of("2.28")))
                .hasMessageContaining("'2.28' in symbolCeilings is not a symbol version");
    }

    @Test
    void theLinkerAsksNothingOfTheMachine() throws IOException {
        Binary linker = Binaries.read(payload(FREE).files().get(FOLDER + ShippingBench.LINKER));

        assertThat(linker.needed()).isEmpty();
        assertThat(linker.runPaths()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"result\": \"long\"",
                "\"result\": \"int\"",
                "\"fileName\": \"(\"",
                "\"fileName\": \"so\"",
                "\"encodings\": [{\"divisors\": [0]}]"
            })
    void aBadVersionRuleFailsTheBuildAndNotTheProgram(String rule) {
        assertThatThrownBy(() -> payload("\"runtime\": {\"version\": {" + rule + "}}"))
                .isInstanceOf(PortException.class)
                .hasMessageContaining("runtime.version in the portfile of alpha is not valid");
    }
}
