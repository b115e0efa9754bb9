package dev.nativeports.format.debian;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.PortException;
import dev.nativeports.format.template.Template;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ParagraphTest {
    @Test
    void namesIgnoreCaseAndRelationsMayBeFolded() {
        Paragraph fields = Paragraph.parse("control", "sha256: ab\nDepends: a (>= 1) | b:any,\n c\n")
                .get(0);

        assertThat(fields.get("SHA256")).isEqualTo("ab");
        assertThat(fields.packages("Depends")).containsExactly("a", "b", "c");
    }

    @Test
    void aStrayLineIsRefusedOnlyInOurUsersFiles() {
        String text = "A: 1\nA: 2\n more\nstray\n\nB: 3";

        assertThatThrownBy(() -> Paragraph.parse("control", text)).hasMessageContaining("control:2 repeats a field");
        assertThat(Paragraph.parseLeniently(text))
                .extracting(Paragraph::fields)
                .containsExactly(Map.of("A", "1"), Map.of("B", "3"));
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
