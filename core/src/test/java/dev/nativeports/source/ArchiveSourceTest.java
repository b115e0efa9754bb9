package dev.nativeports.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.library.Installation;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.archive.ArchiveSource;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.TarFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchiveSourceTest extends OnSourceBench {
    private static final SourceKind ARCHIVE = ArchiveSource.KIND;
    private byte[] archive;

    @BeforeEach
    void pack() throws IOException {
        archive = new TarFile()
                .file("demo-1.0/dist/include/demo.h", "int demo(void);")
                .bytes();
    }

    @Test
    void itIsUnpackedOnceAndThenWorksOffline() throws IOException {
        entry(bench.pin("demo.tar", archive));
        assertThat(bench.offer(ARCHIVE).version()).isEqualTo("1.0");
        assertThat(bench.server.requests()).as("an offer downloads nothing").isEmpty();

        Installation installed = bench.install(ARCHIVE);
        bench.server.goOffline();

        assertThat(installed.prefix().resolve("include/demo.h")).exists();
        assertThat(installed.downloads())
                .isEqualTo(bench.pinned())
                .extracting(Download::hash)
                .containsExactly("sha256:" + Hashes.sha256(archive));
        assertThat(bench.obstacle(ARCHIVE)).isNull();
        assertThat(bench.install(ARCHIVE)).isEqualTo(installed);
        assertThat(bench.server.requests()).hasSize(1);
    }

    @Test
    void offlineWithAColdCacheNamesTheFileAndAsksNobody() throws IOException {
        entry(bench.pin("demo.tar", archive));
        bench.server.goOffline();

        assertThat(bench.obstacle(ARCHIVE)).isEqualTo("the build is offline, and the cache lacks demo.tar");
        assertInstallFails(ARCHIVE, ErrorKind.OFFLINE, "demo.tar");
        assertThat(bench.server.requests()).isEmpty();
    }

    @Test
    void aRegeneratedArchiveFailsWithBothHashesAndLeavesNothing() throws IOException {
        byte[] other = Arrays.copyOf(archive, archive.length + 512);
        entry("`urls`: [`" + bench.server.serve("/a", other) + "`], `sha256`: `" + Hashes.sha256(archive) + "`");

        assertInstallFails(
                ARCHIVE,
                ErrorKind.HASH_MISMATCH,
                "expected sha256:" + Hashes.sha256(archive),
                "received sha256:" + Hashes.sha256(other));
        assertThat(Trees.files(bench.cache)).allMatch(file -> file.toFile().length() < archive.length);
    }

    @Test
    void laterPlacesAreTriedWhenAnEarlierOneIsMissingOrChanged() throws IOException {
        String changed = bench.server.serve("/changed", new byte[9]).toString();
        entry("`coordinates`: `a:demo:tar:1`, " + bench.pin("good", archive).replace("[", "[`" + changed + "`, "));

        assertThat(bench.install(ARCHIVE).prefix().resolve("include/demo.h")).exists();
        assertThat(bench.server.requests()).containsExactly("/changed", "/good");
        assertThat(bench.log.lines())
                .anyMatch(line -> line.startsWith("warn: " + changed + " does not have the expected hash"));
    }

    @Test
    void mavenCoordinatesAndSha512Work() throws IOException {
        bench.server.publish("org.example:demo:tar:linux:1.0", archive);
        entry("`coordinates`: `org.example:demo:tar:linux:1.0`, `sha512`: `"
                + Hashes.sha512(Files.write(bench.folder.resolve("a"), archive)) + "`");

        assertThat(bench.install(ARCHIVE).downloads())
                .extracting(Download::purl)
                .containsExactly("pkg:maven/org.example/demo@1.0?classifier=linux&type=tar");
    }

    @Test
    void aDamagedDownloadInTheCacheIsFetchedAgain() throws IOException {
        entry(bench.pin("demo.tar", archive));
        Trees.delete(bench.install(ARCHIVE).entry());
        Path cached = Trees.files(bench.cache).stream()
                .filter(file -> file.endsWith("content"))
                .findFirst()
                .orElseThrow();
        FileTime time = Files.getLastModifiedTime(cached);
        Files.setLastModifiedTime(Files.write(cached, new byte[archive.length]), time);

        assertThat(bench.install(ARCHIVE).prefix().resolve("include/demo.h")).hasContent("int demo(void);");
        assertThat(bench.server.requests()).hasSize(2);
    }

    @Test
    void aEulaMustBeAcceptedFirst() throws IOException {
        bench.terms =
                "`redistributable`: false, `eula`: {`id`: `acme`, `name`: `Acme EULA`, `url`: `https://example.com/eula`}";
        entry(bench.pin("demo.tar", archive));

        assertThat(bench.offer(ARCHIVE).obstacle().hints())
                .singleElement()
                .asString()
                .contains("https://example.com/eula", "acceptLicenses=acme");
        assertInstallFails(ARCHIVE, ErrorKind.LICENSE_NOT_ACCEPTED, "Acme EULA");
        assertThat(bench.server.requests()).isEmpty();

        bench.accepted.add("acme");
        assertThat(bench.install(ARCHIVE).prefix()).exists();
    }

    @Test
    void offersSayWhyTheyDoNotFit() throws IOException {
        entry(bench.pin("demo.tar", archive) + ", `glibc`: `2.999`, `facts`: {`base`: `13.0`}");

        assertThat(bench.obstacle(ARCHIVE)).startsWith("it needs glibc 2.999, and this machine has 2.");
        assertThat(bench.offer(ARCHIVE).facts()).containsExactly(Map.entry("base", "13.0"));
        assertThat(bench.installer().absence(bench.need(), CondaSource.KIND).text())
                .isEqualTo("the port has no conda source");
        bench.linkage = Linkage.STATIC;
        assertThat(bench.obstacle(ARCHIVE)).isEqualTo("it has no static library");
        bench.triplet = Triplet.parse("x64-windows");
        assertThat(bench.installer().offers(bench.need(), ARCHIVE, bench.linkage, Map.of()))
                .isEmpty();
        assertThat(bench.installer().absence(bench.need(), ARCHIVE).text())
                .isEqualTo("the port has no archive source for x64-windows");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "`urls`: [`file:/none`]|the hash is missing",
                "`urls`: [`file:/none`], `sha256`: `abc`|64 hex digits",
                "`sha256`: `HASH`|neither \"urls\" nor \"coordinates\"",
                "`urls`: [`http://me:secret@127.0.0.1/a`], `sha256`: `HASH`|no credentials",
                "`coordinates`: `demo`, `sha256`: `HASH`|group:artifact"
            })
    void aFaultyEntryIsExplained(String fields, String reason) throws IOException {
        entry(fields.replace("HASH", "0".repeat(64)));

        assertInstallFails(ARCHIVE, ErrorKind.INVALID_MANIFEST, reason);
        assertThatThrownBy(() -> bench.offer(ARCHIVE)).hasMessageNotContaining("secret");
    }

    @Test
    void aMirrorIsTheOnlyPlaceAsked() throws IOException {
        entry(bench.pin("demo.tar", archive));
        bench.mirror = "gap::file:/gap";
        assertInstallFails(ARCHIVE, ErrorKind.DOWNLOAD_FAILED, "the mirror lacks demo.tar", "the goal mirror");
        assertThat(bench.server.requests()).isEmpty();

        bench.crossAirGap(ARCHIVE);
        assertThat(bench.install(ARCHIVE).prefix().resolve("include/demo.h")).exists();
        assertThat(bench.server.requests()).containsOnlyOnce("/demo.tar");
    }

    private void entry(String fields) throws IOException {
        bench.sources("`archive`: [{`platform`: `linux`, `subfolder`: `dist`, " + fields + "}]");
    }
}
