import static nativeports.geotiff.Geotiff.*;

import org.bytedeco.javacpp.BytePointer;

/** Looks a projection's name up in the database of another package. */
class Job {
    public static void main(String[] args) throws Exception {
        BytePointer name = new BytePointer();
        Check.equal(1, GTIFGetPCSInfo(32632, name, new short[1], new short[1], new short[1]));
        Check.equal("WGS 84 / UTM zone 32N", name);
    }
}
