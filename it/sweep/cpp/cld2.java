import nativeports.libcld2_dev.cpp.*;

/** Detects the language of a text. */
class Job {
    public static void main(String[] args) throws Exception {
        String text = "Das Schiff liegt seit gestern im Hafen, weil der Wind auf dem Meer viel zu stark geworden ist.";
        boolean[] reliable = {false};
        Language language = Functions.DetectLanguage(text, text.length(), true, reliable);
        Check.equal(Language.GERMAN, language);
        Check.that(reliable[0], "the result is reliable");
    }
}
