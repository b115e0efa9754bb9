import static nativeports.rocksdb.RocksdbApi.*;

import java.nio.file.Files;
import nativeports.rocksdb.Rocksdb;
import nativeports.rocksdb.Rocksdb.*;
import org.bytedeco.javacpp.BytePointer;

public class RocksdbRules {
    public static void main(String[] args) throws Exception {
        String folder = Files.createTempDirectory("rules").toString();
        byte[] key = {1, 0, 2};
        byte[] value = {0, 7};
        try (rocksdb_options_t options = rocksdb_options_create();
                rocksdb_readoptions_t reading = rocksdb_readoptions_create();
                rocksdb_writeoptions_t writing = rocksdb_writeoptions_create()) {
            BytePointer error = new BytePointer();
            Rules.same(null, Rocksdb.rocksdb_open(options, folder, error));
            Rules.fails("rocksdb_open", 0, null, error, () -> rocksdb_open(options, folder));
            rocksdb_options_set_create_if_missing(options, (byte) 1);
            try (var table = rocksdb_block_based_options_create();
                    var bloom = rocksdb_filterpolicy_create_bloom(10);
                    var prefix = rocksdb_slicetransform_create_fixed_prefix(1)) {
                rocksdb_block_based_options_set_filter_policy(table, bloom);
                rocksdb_options_set_block_based_table_factory(options, table);
                rocksdb_options_set_prefix_extractor(options, prefix);
            }
            try (rocksdb_t db = rocksdb_open(options, folder)) {
                Rules.same(null, rocksdb_get(db, reading, key));
                rocksdb_put(db, writing, key, value);
                Rules.same(value, rocksdb_get(db, reading, key));
                rocksdb_put(db, writing, "empty", "");
                Rules.same(new byte[0], rocksdb_get(db, reading, "empty"));
                Rules.same("2", rocksdb_property_value(db, "rocksdb.estimate-num-keys"));
                try (var pinned = rocksdb_get_pinned(db, reading, key);
                        var family = rocksdb_create_column_family(db, options, "other")) {
                    Rules.same(value, rocksdb_pinnableslice_value(pinned));
                    rocksdb_put_cf(db, writing, family, value, key);
                    Rules.same(key, rocksdb_get_cf(db, reading, family, value));
                    rocksdb_drop_column_family(db, family);
                }
                rocksdb_snapshot_t snapshot = rocksdb_create_snapshot(db);
                Rules.borrowed(snapshot);
                rocksdb_release_snapshot(db, snapshot);
                Rules.owned(rocksdb_create_iterator(db, reading));
            }
            try (var settings = rocksdb_transactiondb_options_create();
                    var each = rocksdb_transaction_options_create();
                    var db = rocksdb_transactiondb_open(options, settings, folder);
                    var first = rocksdb_transaction_begin(db, writing, each, null);
                    var reused = rocksdb_transaction_begin(db, writing, each, first)) {
                Rules.same(value, rocksdb_transaction_get_for_update(reused, reading, key, (byte) 1));
                rocksdb_transaction_commit(reused);
            }
            rocksdb_destroy_db(options, folder);
        }
        Rules.done();
    }
}
