import static nativeports.leveldb.Leveldb.*;

import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.SizeTPointer;

/** Stores a value, and reads it after the database is opened again. */
class Job {
    public static void main(String[] args) throws Exception {
        var options = leveldb_options_create();
        leveldb_options_set_create_if_missing(options, (byte) 1);
        BytePointer error = new BytePointer();
        var store = leveldb_open(options, "/tmp/level", error);
        leveldb_put(store, leveldb_writeoptions_create(), "key", 3, "value", 5, error);
        leveldb_close(store);
        store = leveldb_open(options, "/tmp/level", error);
        SizeTPointer length = new SizeTPointer(1);
        Check.equal(
                "value",
                leveldb_get(store, leveldb_readoptions_create(), "key", 3, length, error)
                        .limit(length.get()));
    }
}
