import nativeports.libre2_dev.cpp.*;

/** Matches whole texts, and extracts a word and a number. */
class Job {
    public static void main(String[] args) throws Exception {
        Check.that(RE2.FullMatch("harbour", "h.*r"), "the whole text matches");
        Check.that(!RE2.FullMatch("harbour", "b"), "a part is not enough");
        String[] host = new String[1];
        int[] port = new int[1];
        Check.that(RE2.FullMatch("quay:8080", "(\\w+):(\\d+)", host, port), "the groups match");
        Check.equal("quay", host[0]);
        Check.equal(8080, port[0]);
    }
}
