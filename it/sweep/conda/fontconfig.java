import static nativeports.fontconfig.Fontconfig.*;

/** Expands an alias by the configuration files, which are links into the data folder. */
class Job {
    public static void main(String[] args) throws Exception {
        var pattern = FcNameParse("Helvetica");
        Check.equal(1, FcConfigSubstitute(null, pattern, FcMatchPattern));
        Check.contains("Arial", FcNameUnparse(pattern).getString());
    }
}
