import java.nio.file.Files;
import java.nio.file.Path;
import nativeports.libhunspell_dev.cpp.*;

/** Checks words against a small dictionary, and asks for suggestions. */
class Job {
    public static void main(String[] args) throws Exception {
        Path rules = Files.writeString(Path.of(args[0], "words.aff"), "SET UTF-8\nSFX S Y 1\nSFX S 0 s .\n");
        Path words = Files.writeString(Path.of(args[0], "words.dic"), "1\nport/S\n");
        try (Hunspell speller = new Hunspell(rules.toString(), words.toString())) {
            Check.that(speller.spell("ports"), "the plural is right");
            Check.that(!speller.spell("prots"), "the typo is wrong");
            Check.that(speller.suggest("prots").contains("ports"), "it suggests the plural");
        }
    }
}
