import static nativeports.lmdb.LmdbApi.*;

import java.nio.file.Files;
import java.nio.file.Path;
import nativeports.lmdb.Lmdb;
import nativeports.lmdb.Lmdb.*;
import org.bytedeco.javacpp.BytePointer;

public class LmdbRules {
    public static void main(String[] args) throws Exception {
        try (MDB_env c = mdb_env_create();
                MDB_env env = mdb_env_create()) {
            int code = Lmdb.mdb_env_open(c, "/missing/a", 0, (short) 0600);
            Rules.fails("mdb_env_open", code, "ENOENT", Lmdb.mdb_strerror(code), () -> mdb_env_open(env, "/missing/a", 0, (short) 0600));
        }
        Path file = Files.createTempFile("lmdb", ".mdb");
        try (MDB_env env = mdb_env_create();
                BytePointer name = new BytePointer("a");
                MDB_val key = new MDB_val().mv_data(name).mv_size(1);
                MDB_val value = new MDB_val();
                MDB_val empty = new MDB_val()) {
            mdb_env_open(env, file.toString(), MDB_NOSUBDIR | MDB_NOLOCK, (short) 0600);
            Rules.same(file.toString(), mdb_env_get_path(env));
            MDB_txn txn = mdb_txn_begin(env, null, 0);
            int table = mdb_dbi_open(txn, (String) null, 0);
            Rules.same(MDB_NOTFOUND, mdb_get(txn, table, key, value));
            mdb_put(txn, table, key, key, 0);
            int code = Lmdb.mdb_put(txn, table, key, value, MDB_NOOVERWRITE);
            Rules.fails("mdb_put", code, "MDB_KEYEXIST", Lmdb.mdb_strerror(code), () -> mdb_put(txn, table, key, value, MDB_NOOVERWRITE));
            code = Lmdb.mdb_get(txn, table, empty, value);
            Rules.fails("mdb_get", code, "MDB_BAD_VALSIZE", Lmdb.mdb_strerror(code), () -> mdb_get(txn, table, empty, value));
            Rules.same(1L, mdb_stat(txn, table).ms_entries());
            MDB_cursor cursor = mdb_cursor_open(txn, table);
            Rules.same(table, mdb_cursor_dbi(cursor));
            Rules.same(MDB_SUCCESS, mdb_cursor_get(cursor, key, value, MDB_NEXT));
            Rules.same(MDB_NOTFOUND, mdb_cursor_get(cursor, key, value, MDB_NEXT));
            Rules.borrowed(cursor);
            Rules.borrowed(mdb_txn_env(txn));
            mdb_txn_commit(txn);
        } finally {
            Files.delete(file);
        }
        Rules.owned(mdb_env_create());
        Rules.done();
    }
}
