package dev.nativeports.format.spdx;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LicenceFilesTest {
    @ParameterizedTest
    @CsvSource({"COPYING.LESSER,true,true", "Licence,true,true", "NOTICE.txt,false,true", "README,false,false"})
    void namesAtTheTopOfAProject(String name, boolean terms, boolean passedOn) {
        assertThat(LicenceFiles.TERMS.has(name)).isEqualTo(terms);
        assertThat(LicenceFiles.NOTICES.has(name)).isEqualTo(passedOn);
    }

    @ParameterizedTest
    @CsvSource({
        "share/doc/a/copyright,true,true",
        "info/licenses/MIT.txt,true,true",
        "include/a/LICENSE,false,true",
        "include/license.h,false,false",
        "lib/license.py,true,false",
        "bin/licensed,false,false"
    })
    void pathsInAnInstall(String path, boolean inPackage, boolean inJar) {
        assertThat(LicenceFiles.FOR_PACKAGE.has(path)).isEqualTo(inPackage);
        assertThat(LicenceFiles.FOR_JAR.has(path)).isEqualTo(inJar);
    }
}
