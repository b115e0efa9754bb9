import static nativeports.hunspell.Hunspell.*;

import java.nio.file.Files;
import java.nio.file.Path;

/** Checks words against a small dictionary with a suffix rule. */
class Job {
    public static void main(String[] args) throws Exception {
        Files.writeString(Path.of("/tmp/words.aff"), "SET UTF-8\nSFX S Y 1\nSFX S 0 s .\n");
        Files.writeString(Path.of("/tmp/words.dic"), "1\nport/S\n");
        var speller = Hunspell_create("/tmp/words.aff", "/tmp/words.dic");
        Check.equal(1, Hunspell_spell(speller, "ports"));
        Check.equal(0, Hunspell_spell(speller, "prots"));
    }
}
