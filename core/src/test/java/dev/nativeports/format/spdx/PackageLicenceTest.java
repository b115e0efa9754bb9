package dev.nativeports.format.spdx;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The spellings are those of conda-forge's index and of Debian's copyright files. */
class PackageLicenceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            MIT # PERMISSIVE
            BSD 3-Clause # PERMISSIVE
            3-clause BSD # PERMISSIVE
            Apache License 2.0 # PERMISSIVE
            MIT/X11 # PERMISSIVE
            Public-Domain (http://www.sqlite.org/copyright.html) # PERMISSIVE
            LicenseRef-HDF5 # PERMISSIVE
            LicenseRef-MPICH # PERMISSIVE
            GPL-2.0-only OR FTL # PERMISSIVE
            BSD-3-clause or GPL-2 # PERMISSIVE
            GPL-2 | MIT # PERMISSIVE
            GPL-3.0-only WITH GCC-exception-3.1 # PERMISSIVE
            GNU GPL 3+ with GCC Runtime Library # PERMISSIVE
            GPLv2 with Linking Exception # PERMISSIVE
            GPL v2 (with runtime exception) # PERMISSIVE
            Apache-2.0 WITH LLVM-exception # PERMISSIVE
            Apache-2.0-with-GPL2-LGPL2-Exception # PERMISSIVE
            LicenseRef-MicrosoftVisualCpp2015-2022Runtime # NOT_FREE
            LGPL-2.1-only or MPL-1.1 # WEAK_COPYLEFT
            GPL-2+ or LGPL-3+ # WEAK_COPYLEFT
            LGPL (>= 2.1) # WEAK_COPYLEFT
            GNU Lesser General Public v2 or later (LGPLv2+) # WEAK_COPYLEFT
            MPL 1.1/GPL 2.0/LGPL 2.1 # WEAK_COPYLEFT
            MPL-2.0 AND (GPL-2.0-or-later OR LicenseRef-FreeType) # WEAK_COPYLEFT
            GPL # COPYLEFT
            GPLv2+ # COPYLEFT
            GPL 3 # COPYLEFT
            GNU General Public License v3 # COPYLEFT
            GPL-2+ with OpenSSL exception # COPYLEFT
            GPL-3.0-only WITH Autoconf-exception-3.0 # COPYLEFT
            LGPL-2.1 and GPL-2.0 # COPYLEFT
            MIT, GPL v2 # COPYLEFT
            MIT or BSD-2-Clause, and GPL-2+ # COPYLEFT
            (MIT OR Apache-2.0) AND GPL-3.0-only # COPYLEFT
            LicenseRef-Commercial or GPL-3.0-only # COPYLEFT
            Sleepycat # COPYLEFT
            AGPL-3 # NETWORK_COPYLEFT
            GNU Affero GPL v3 # NETWORK_COPYLEFT
            LicenseRef-IntelSimplifiedSoftwareOct2022 # NOT_FREE
            proprietary - Intel # NOT_FREE
            LicenseRef-NVIDIA-End-User-License-Agreement # NOT_FREE
            MIT and BUSL-1.1 # NOT_FREE
            CC-BY-NC-4.0 # NOT_FREE
            BSD 2-Clause (bundled triangle code is non-free for commercial use) # NOT_FREE
            LicenseRef-ParMETIS # NOT_FREE
            None # UNKNOWN
            """)
    void aLicenceAsksWhatItsMildestChoiceDoes(String stated, LicenceKind kind) {
        assertThat(PackageLicence.of(stated).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            GPL-2+ # GPL-2.0-or-later # true
            LGPLv2.1 # LGPL-2.1-only # true
            BSD 3-clause or Apache 2.0, and zlib # (BSD-3-Clause OR Apache-2.0) AND Zlib # true
            LicenseRef-ParMETIS AND MIT # LicenseRef-ParMETIS AND MIT # true
            BSD-like and MIT # BSD-like and MIT # false
            GPL # GPL # false
            """)
    void itIsGivenInSpdxOnlyWhereThatIsExact(String stated, String text, boolean isSpdx) {
        assertThat(PackageLicence.of(stated))
                .extracting(PackageLicence::text, PackageLicence::isSpdx)
                .containsExactly(text, isSpdx);
    }

    @Test
    void aCopyrightFileGivesTheLibrarysLicenceAndNotThatOfThePrograms() {
        String text = """
                Format: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/

                Files: *
                License: GPL-2+

                Files: libuuid/*
                License: BSD-3-clause

                Files: lib/own/*
                License: Acme

                Files: libacl/acl_get.c
                License: LGPL-2+

                Files: closed.*
                License: Vendor
                 You may not reverse engineer this.

                License: Acme
                 Permission to use, copy, modify, and distribute this software is hereby granted.
                """;

        assertThat(CopyrightFile.licenceOf(text, "uuid").text()).isEqualTo("BSD-3-Clause");
        assertThat(CopyrightFile.licenceOf(text, "acl").text()).isEqualTo("LGPL-2.0-or-later");
        assertThat(CopyrightFile.licenceOf(text, "other").text()).isEqualTo("GPL-2.0-or-later");
        assertThat(CopyrightFile.licenceOf(text, "own").kind()).isEqualTo(LicenceKind.PERMISSIVE);
        assertThat(CopyrightFile.licenceOf(text, "closed").kind()).isEqualTo(LicenceKind.NOT_FREE);
    }

    @Test
    void aGrantMayBeWordedFreely() {
        assertThat(Licences.kindOfText(
                        "Permission to freely use, copy and distribute it without fee is hereby granted."))
                .contains(LicenceKind.PERMISSIVE);
    }

    @Test
    void aCopyrightFileInProseIsReadToo() {
        String gpl = "It is under the GNU General Public License, version 3, or any later version.\n";

        assertThat(CopyrightFile.licenceOf(gpl, "a").text()).isEqualTo("GPL-3.0-or-later");
        assertThat(CopyrightFile.licenceOf(gpl + "See /usr/share/common-licenses/LGPL-2.1.", "a")
                        .text())
                .isEqualTo("LGPL-2.1-only");
        assertThat(CopyrightFile.licenceOf(gpl + "with the GCC\nRuntime Library Exception", "a")
                        .kind())
                .isEqualTo(LicenceKind.PERMISSIVE);
        assertThat(CopyrightFile.licenceOf("", "a")).isEqualTo(PackageLicence.UNSTATED);
    }
}
