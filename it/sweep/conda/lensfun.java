import static nativeports.lensfun.Lensfun.*;

/** Looks a camera up in the database. */
class Job {
    public static void main(String[] args) throws Exception {
        var database = lf_db_new();
        Check.equal(LF_NO_ERROR, lf_db_load(database));
        var cameras = lf_db_find_cameras(database, "Canon", "Canon EOS 7D");
        Check.near(1.62, new lfCamera(cameras.get(0)).CropFactor(), 0.02);
    }
}
