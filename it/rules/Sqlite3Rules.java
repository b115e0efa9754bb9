import static nativeports.sqlite3.Sqlite3Api.*;

import nativeports.sqlite3.Sqlite3;
import nativeports.sqlite3.Sqlite3.*;

public class Sqlite3Rules {
    public static void main(String[] args) {
        try (sqlite3 failed = new sqlite3().owned()) {
            int code = Sqlite3.sqlite3_open("/missing/a.db", failed);
            Rules.fails("sqlite3_open", code, "SQLITE_CANTOPEN", Sqlite3.sqlite3_errmsg(failed), () -> sqlite3_open("/missing/a.db"));
        }
        try (sqlite3 db = sqlite3_open(":memory:")) {
            statements(db);
            values(db);
            try (sqlite3 copy = sqlite3_open(":memory:");
                    sqlite3_backup backup = sqlite3_backup_init(copy, "main", db, "main")) {
                Rules.same(SQLITE_DONE, sqlite3_backup_step(backup, -1));
            }
            Sqlite3.sqlite3_backup_init(db, "main", db, "main");
            String message = sqlite3_errmsg(db);
            Rules.fails("sqlite3_backup_init", sqlite3_errcode(db), "SQLITE_ERROR", message, () -> sqlite3_backup_init(db, "main", db, "main"));
            int unknown = Sqlite3.sqlite3_db_config(db, -5);
            Rules.fails("sqlite3_db_config", unknown, "SQLITE_ERROR", Sqlite3.sqlite3_errstr(unknown), () -> sqlite3_db_config(db, -5));
        }
        Rules.same(1, sqlite3_keyword_check(sqlite3_keyword_name(0), sqlite3_keyword_name(0).length()));
        flatMemory();
        Rules.done();
    }

    private static void statements(sqlite3 db) {
        sqlite3_exec(db, "create table t (n unique); insert into t values (1)", null, null, null);
        sqlite3_extended_result_codes(db, 1);
        try (sqlite3_stmt insert = sqlite3_prepare_v2(db, "insert into t values (1)", null)) {
            int code = Sqlite3.sqlite3_step(insert);
            String message = sqlite3_errmsg(db);
            Sqlite3.sqlite3_reset(insert);
            Rules.fails("sqlite3_step", code, "SQLITE_CONSTRAINT_UNIQUE", message, () -> sqlite3_step(insert));
            Sqlite3.sqlite3_reset(insert);
            int range = Sqlite3.sqlite3_bind_int(insert, 9, 0);
            Rules.fails("sqlite3_bind_int", range, "SQLITE_RANGE", sqlite3_errmsg(db), () -> sqlite3_bind_int(insert, 9, 0));
            Rules.borrowed(sqlite3_db_handle(insert));
        }
        Rules.owned(sqlite3_prepare_v2(db, "select 1", null));
        Rules.same(null, sqlite3_prepare_v2(db, "-- nothing", null));
    }

    private static void values(sqlite3 db) {
        try (sqlite3_stmt query = sqlite3_prepare_v2(db, "select ?, ?, ?", null)) {
            sqlite3_bind_text(query, 1, "café\0!", SQLITE_TRANSIENT);
            sqlite3_bind_blob(query, 2, new byte[] {1, 0, 2}, SQLITE_TRANSIENT);
            sqlite3_bind_text(query, 3, "", SQLITE_TRANSIENT);
            Rules.same(SQLITE_ROW, sqlite3_step(query));
            Rules.same("café\0!", sqlite3_column_text(query, 0));
            Rules.same(new byte[] {1, 0, 2}, sqlite3_column_blob(query, 1));
            Rules.same("", sqlite3_column_text(query, 2));
            Rules.same(Sqlite3.sqlite3_sql(query), sqlite3_sql(query));
        }
    }

    /** SQLite counts the bytes that it has allocated. */
    private static void flatMemory() {
        try (sqlite3 db = sqlite3_open(":memory:")) {
            long before = 0;
            for (int i = -1; i < 1_000_000; i++) {
                before = i == 0 ? sqlite3_memory_used() : before;
                try (sqlite3_stmt query = sqlite3_prepare_v2(db, "select 1", null)) {
                    sqlite3_expanded_sql(query);
                    sqlite3_bind_int(query, 9, 0);
                    throw new AssertionError("the index was taken");
                } catch (nativeports.NativeException expected) {
                    // That is the exception to count.
                }
            }
            Rules.same(before, sqlite3_memory_used());
        }
    }
}
