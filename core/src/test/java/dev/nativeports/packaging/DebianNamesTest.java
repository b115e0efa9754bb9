package dev.nativeports.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.template.Template;
import dev.nativeports.testing.FakeFallback;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DebianNamesTest {
    @Test
    void dpkgOrdersVersionsAsTheirAuthorsMeant() {
        List<String> ascending = Stream.of(
                        "vista",
                        "1.1.1",
                        "1.1.1w",
                        "2.0-alpha1",
                        "2.0-beta.2",
                        "2.0-M3",
                        "2.0-rc1-SNAPSHOT",
                        "2.0rc1",
                        "2.0-RC2",
                        "2.0-SNAPSHOT",
                        "2.0",
                        "2.0-1",
                        "2.0-sp1",
                        "2.0.1",
                        "2024-01-02")
                .map(version -> DebianNames.upstreamVersion(version) + "-1")
                .toList();
        for (int i = 1; i < ascending.size(); i++) {
            assertThat(FakeFallback.run("dpkg", "--compare-versions", ascending.get(i - 1), "lt", ascending.get(i)))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "libuv.so.1,libuv1",
        "libnl-3.so.200,libnl-3-200",
        "libhiredis.so.0.14,libhiredis0.14",
        "libOpenCL.so.1,libopencl1",
        "libdb-5.3.so,libdb5.3",
        "libmy_thing.so,libmy-thing"
    })
    void aLibraryPackageIsNamedAfterItsSoname(String soname, String name) {
        assertThat(DebianNames.libraryPackage(soname)).isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource({
        "libc.so.6,GLIBC_2.2.5 GLIBC_2.34 GLIBC_PRIVATE,libc6,2.34",
        "libstdc++.so.6,GLIBCXX_3.4.29 CXXABI_1.3.15,libstdc++6,14",
        "libstdc++.so.6,GLIBCXX_3.4 CXXABI_TM_1,libstdc++6,0",
        "libgcc_s.so.1,GCC_3.0 GCC_7.0.0,libgcc-s1,7"
    })
    void symbolVersionsGiveTheOldestToolchainPackage(String soname, String versions, String name, String minimum) {
        assertThat(ToolchainPackages.of(soname, List.of(versions.split(" ", -1))))
                .contains(new ToolchainPackages.Minimum(name, minimum));
    }

    @Test
    void aMutatedControlTemplateGivesParagraphsOrAClearError() {
        String clean =
                "# note\nSource: a\n\nPackage: liba{{version.major}}\nDepends: ${shlibs:Depends},\n b\nDescription: c\n d\n .\n e\n";
        Random random = new Random(7);
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            StringBuilder text = new StringBuilder(clean);
            for (int edit = 0; edit < 3; edit++) {
                text.setCharAt(random.nextInt(text.length()), "\n :{}$\\#a\0".charAt(random.nextInt(10)));
            }
            try {
                String filled = new Template("control", text.toString()).render(Map.of("version.major", "1"));
                assertThat(Paragraph.parse("control", filled))
                        .allSatisfy(each -> assertThat(each.text()).doesNotContain("\n\n"));
            } catch (PortException e) {
                assertThat(e.getMessage()).containsPattern("control:[0-9]+");
                refused++;
            }
        }
        assertThat(refused).isBetween(100, 2900);
    }
}
