import static nativeports.libspatialindex.Libspatialindex.*;

import org.bytedeco.javacpp.BytePointer;

/** Finds the one box of three that meets a window. */
class Job {
    public static void main(String[] args) throws Exception {
        var properties = IndexProperty_Create();
        IndexProperty_SetIndexStorage(properties, RT_Memory);
        var index = Index_Create(properties);
        for (int id = 0; id < 3; id++) {
            Index_InsertData(
                    index, id, new double[] {10 * id, 0}, new double[] {10 * id + 1, 1}, 2, (BytePointer) null, 0);
        }
        long[] count = {0};
        Index_Intersects_count(index, new double[] {9, 0}, new double[] {12, 1}, 2, count);
        Check.equal(1L, count[0]);
    }
}
