import java.util.*;
import nativeports.libdocopt_dev.cpp.*;

/** Parses a command line by its help text. */
class Job {
    private static final String USAGE = """
            Usage:
              harbour moor <boat>... [--hours=<n>]
              harbour leave <boat>

            Options:
              --hours=<n>  How long to stay [default: 12].
            """;

    public static void main(String[] args) throws Exception {
        Map<String, value> parsed = Functions.docopt(USAGE, List.of("moor", "Ada", "Bea"), true, "harbour 1.0");
        Check.equal(true, parsed.get("moor").asBool());
        Check.equal(false, parsed.get("leave").asBool());
        Check.equal(List.of("Ada", "Bea"), parsed.get("<boat>").asStringList());
        Check.equal(12L, parsed.get("--hours").asLong());
    }
}
