import nativeports.libopencc_dev.cpp.*;

/** Converts simplified Chinese to traditional, with the package's dictionaries. */
class Job {
    public static void main(String[] args) throws Exception {
        try (SimpleConverter converter = new SimpleConverter("s2t.json")) {
            Check.equal("\u9f8d\u9580", converter.Convert("\u9f99\u95e8"));
        }
    }
}
