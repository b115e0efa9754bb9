package dev.nativeports.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            http://me:s3c/ret@host/a.git                          | http://host/a.git
            https://me:p@ss/w@rd@host:8443/a                      | https://host:8443/a
            https://token@host/a?key=secret                       | https://host/a?...
            https://host/a?Xk29fLq0Zr7TbW4e                       | https://host/a?...
            https://host/a#access_token=plain                     | https://host/a#...
            https://host/t/plain/conda-forge                      | https://host/t/***/conda-forge
            https://host/api/t/plain                              | https://host/api/t/***
            (https://host/token/plain/a.zip),                     | (https://host/token/***/a.zip),
            team::https://host/Xk29fLq0Zr7TbW4e/acme/maven/       | team::https://host/***/acme/maven/
            https://host/XkqPfLqzZrYTbWae/a.zip                   | https://host/***/a.zip
            https://host/tk-MADEUP123/a.git                       | https://host/***/a.git
            https://host/0123456789abcdef0123456789abcdef         | https://host/***
            https://host/123e4567-e89b-12d3-a456-426614174000/a   | https://host/***/a
            https://host/a.zip;jsessionid=plain                   | https://host/a.zip;jsessionid=***
            https://host:8443/scope/@name/a                       | https://host:8443/scope/@name/a
            http://[::1]:80/a@b                                   | http://[::1]:80/a@b
            file://C:/users/me@home                               | file://C:/users/me@home
            """)
    void anAddressIsShownWithNoSecretAndNoLess(String address, String shown) {
        String text = "see " + address + " or me@example.com";
        String expected = "see " + shown + " or me@example.com";

        assertThat(Urls.redacted(text)).isEqualTo(expected);
        assertThat(Urls.withoutSecrets(text)).isEqualTo(expected);
        assertThat(Urls.withoutSecrets(expected)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://host/OpenMathLib/OpenBLAS/releases/download/v0.3.28/OpenBLAS-0.3.28.tar.gz",
                "https://host/MyCompany2024/libfreetype6/OpenSSL_1_1_1w/linux-x86_64/20240131/a",
                "https://host/acme/lib/tarball/0123456789abcdef0123456789abcdef01234567",
                "https://host/conda-forge/linux-64/zlib-1.3.1-hb9d3cd8_2.conda",
                "https://host/eula?lang=en#terms",
                "ssh://git@host/acme/ports.git",
                "file:///tmp/t/Xk29fLq0Zr7TbW4e/maven"
            })
    void anAddressWithNoSecretStaysWhole(String address) {
        assertThat(Urls.withoutSecrets(address)).isEqualTo(address);
    }

    @Test
    void aSecretIsHiddenWhereAProgramRepeatsItOutsideAnAddress() {
        String given = "fetch https://me:hunter22@host/t/plaintext/a?sig=signed1&lang=english";

        assertThat(Urls.withoutSecretsOf(given, "GET /t/plaintext/a by me with hunter22, signed1 and english"))
                .isEqualTo("GET /t/***/a by me with ***, *** and english");
    }

    @Test
    void aFailureShowsNoSecretInAnyOfItsParts() {
        String url = "https://host/t/plain/a";

        assertThat(new PortException(ErrorKind.IO, url).evidence(url).hint(url))
                .hasMessage("%1$s\n  %1$s\n  hint: %1$s".formatted("https://host/t/***/a"));
    }
}
