import static nativeports.eccodes.Eccodes.*;

import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.SizeTPointer;

/** Makes a GRIB message from a sample, and decodes a key by the definition files. */
class Job {
    public static void main(String[] args) throws Exception {
        var message = codes_grib_handle_new_from_samples(null, "regular_ll_sfc_grib2");
        Check.equal(0, codes_set_long(message, "paramId", 167));
        BytePointer name = new BytePointer(64);
        codes_get_string(message, "name", name, new SizeTPointer(1).put(64));
        Check.equal("2 metre temperature", name.limit(0));
    }
}
