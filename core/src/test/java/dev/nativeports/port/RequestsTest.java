package dev.nativeports.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.PortException;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.testing.Fixtures;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestsTest {
    @Test
    void readsEveryPartWhateverTheSpacing() {
        assertThat(Requests.parseList(" cuda [ driver , x ] >= 12.4 ? ,\n libuv,"))
                .containsExactly(
                        new Request("cuda", List.of("driver", "x"), "12.4", true, List.of(), null, null),
                        Request.of("libuv"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "NCCL | did you mean nccl?",
                "my_port | did you mean my-port?",
                "hiredis libuv | put commas between ports",
                "hiredis<=1.0 | write >=",
                "hiredis>=2<1 | no version of hiredis meets all",
                "hiredis=1.2<1.2 | no version of hiredis meets all",
                "hiredis>=1,<2 | no comma between two bounds",
                "hiredis< | the upper bound '' is not a version",
                "hiredis>1.0 | write >=",
                "hiredis>= | is not a version",
                "hiredis>=1.0 libuv | is not a version",
                "hiredis?>=1.0 | at column 9",
                "cuda[driver | at column 5",
                "cuda[Driver] | did you mean driver?",
                ">=1 | names no port"
            })
    void explainsAMistake(String text, String message) {
        assertThatThrownBy(() -> Requests.parseList(text))
                .isInstanceOf(PortException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a=1.2      | 1.2 1.2.0 1.2.9-3 | 1.1.9 1.20 1.3 2
            a == 1.2.* | 1.2.7             | 1.3.0
            a>=1<2     | 1 1.0 1.99.9      | 0.9 2 2.0.0 10
            a <2.1 >=2 | 2 2.0.9           | 1.9 2.1 2.1.0
            a=1>=1.5   | 1.5 1.10          | 1.4 2.0
            """)
    void boundsTakeSomeVersionsAndNoOthers(String text, String taken, String refused) {
        VersionRange range = Requests.parse(text).range();

        assertThat(taken.split(" ", -1)).allMatch(range::contains);
        assertThat(refused.split(" ", -1)).noneMatch(range::contains);
        assertThat(range.contains(null)).isFalse();
        assertThat(Requests.parse("a" + range).range()).isEqualTo(range);
    }

    @Test
    void suggestsTheNearestSource() {
        assertThatThrownBy(() -> Fixtures.sources().requireKnown(SourceKind.parse(List.of("sytem"))))
                .hasMessageContaining("did you mean system?");
    }

    @Test
    void aMutatedRequestGivesAResultOrAClearError() {
        Random random = new Random(1);
        String alphabet = "[],<>=?. -_aZ9\n\0é$";
        int read = 0;
        for (int round = 0; round < 5000; round++) {
            StringBuilder text = new StringBuilder("cuda[driver,x]>=12.4?,libuv");
            for (int edits = random.nextInt(4); edits >= 0; edits--) {
                int at = random.nextInt(text.length());
                text.replace(
                        at, at + random.nextInt(2), String.valueOf(alphabet.charAt(random.nextInt(alphabet.length()))));
            }
            try {
                assertThat(Requests.parseList(text.toString()))
                        .allMatch(request -> request.name().matches("[a-z0-9-]+"));
                read++;
            } catch (PortException e) {
                assertThat(e.hints()).isNotEmpty();
            }
        }
        assertThat(read).isBetween(1, 4999);
    }
}
