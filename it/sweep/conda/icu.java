import static nativeports.icu.Icu.*;

/** Sorts by Swedish and German rules, which are in a library of data. */
class Job {
    public static void main(String[] args) throws Exception {
        int[] status = {0};
        var swedish = ucol_open("sv", status);
        var german = ucol_open("de", status);
        Check.equal(UCOL_GREATER, ucol_strcollUTF8(swedish, "\u00e4", -1, "z", -1, status));
        Check.equal(UCOL_LESS, ucol_strcollUTF8(german, "\u00e4", -1, "z", -1, status));
    }
}
