package dev.nativeports.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.diagnostic.PortException;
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
                "hiredis=1.0 | write >=",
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

    @Test
    void suggestsTheNearestSource() {
        assertThatThrownBy(() -> Fixtures.sources().requireKnown(SourceKind.parse(List.of("sytem"))))
                .hasMessageContaining("did you mean system?");
    }

    @Test
    void aMutatedRequestGivesAResultOrAClearError() {
        Random random = new Random(1);
        String alphabet = "[],>=?. -_aZ9\n\0é$";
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
