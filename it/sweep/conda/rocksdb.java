import static nativeports.rocksdb.Rocksdb.*;

import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.SizeTPointer;

/** Stores a value with compression, and reads it after the database is opened again. */
class Job {
    public static void main(String[] args) throws Exception {
        var options = rocksdb_options_create();
        rocksdb_options_set_create_if_missing(options, (byte) 1);
        rocksdb_options_set_compression(options, rocksdb_zstd_compression);
        BytePointer error = new BytePointer();
        var store = rocksdb_open(options, "/tmp/rocks", error);
        rocksdb_put(store, rocksdb_writeoptions_create(), "key", 3, "value", 5, error);
        rocksdb_close(store);
        store = rocksdb_open(options, "/tmp/rocks", error);
        SizeTPointer length = new SizeTPointer(1);
        BytePointer value = rocksdb_get(store, rocksdb_readoptions_create(), "key", 3, length, error);
        Check.equal("value", value.limit(length.get()));
    }
}
