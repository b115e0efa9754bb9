package dev.nativeports.format.purl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackageUrlTest {
    private static final PackageUrl DEB = PackageUrl.of("deb", "debian", "libstdc++6", "1:2~rc1+dfsg-1")
            .with("distro", "debian-12")
            .with("arch", "amd64");

    @Test
    void theCanonicalFormKeepsColonsAndTildes() {
        assertThat(DEB.canonical())
                .isEqualTo("pkg:deb/debian/libstdc%2B%2B6@1:2~rc1%2Bdfsg-1?arch=amd64&distro=debian-12");
        assertThat(PackageUrl.of("generic", "", "a b*", null).canonical()).isEqualTo("pkg:generic/a%20b%2A");
    }

    @Test
    void lockFilesKeepTheirReleasedSpelling() {
        assertThat(Stream.of(
                        DEB,
                        PackageUrl.of("maven", "org.example", "a_b", "1~2+3")
                                .with("classifier", "")
                                .with("type", "tar.gz"),
                        PackageUrl.of("generic", "", "zlib", "1 b*").with("checksum", "sha256:ab"),
                        PackageUrl.of("conda", "", "x264", "1!164+a")
                                .with("build", "h1+_2")
                                .with("channel", "conda-forge")))
                .map(PackageUrl::locked)
                .containsExactly(
                        "pkg:deb/debian/libstdc%2B%2B6@1%3A2%7Erc1%2Bdfsg-1?arch=amd64&distro=debian-12",
                        "pkg:maven/org.example/a_b@1%7E2%2B3?type=tar.gz",
                        "pkg:generic/zlib@1+b*?checksum=sha256%3Aab",
                        "pkg:conda/x264@1!164+a?build=h1+_2&channel=conda-forge");
    }
}
