import nativeports.libsnappy_dev.cpp.*;

/** Compresses text into a string, and gets it back. */
class Job {
    public static void main(String[] args) throws Exception {
        String text = "harbour ".repeat(100);
        byte[][] packed = new byte[1][];
        Functions.Compress(text, text.length(), packed);
        Check.that(packed[0].length < 100, "it is shorter");
        String[] unpacked = new String[1];
        Check.that(Functions.Uncompress(packed[0], packed[0].length, unpacked), "it is valid");
        Check.equal(text, unpacked[0]);
    }
}
