package example;

import static nativeports.sqlite3.Sqlite3.*;
import static nativeports.zstd.Zstd.*;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Compresses a text with zstd, stores it in SQLite, and reads it back. One jar does so on five platforms. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        byte[] text = "One build, one jar. ".repeat(500).getBytes(StandardCharsets.UTF_8);
        byte[] packed = new byte[(int) ZSTD_compressBound(text.length)];
        long size = checked(ZSTD_compress(packed, packed.length, text, text.length, 3));

        byte[] back = new byte[text.length];
        try (sqlite3 db = new sqlite3().owned()) {
            expect(SQLITE_OK, sqlite3_open(":memory:", db), db);
            try (sqlite3_stmt create = prepare(db, "create table notes as select ? as body")) {
                expect(SQLITE_OK, sqlite3_bind_blob(create, 1, packed, (int) size, SQLITE_TRANSIENT), db);
                expect(SQLITE_DONE, sqlite3_step(create), db);
            }
            try (sqlite3_stmt select = prepare(db, "select body from notes")) {
                expect(SQLITE_ROW, sqlite3_step(select), db);
                checked(ZSTD_decompress(
                        back, back.length, sqlite3_column_blob(select, 0), sqlite3_column_bytes(select, 0)));
            }
        }

        System.out.println(System.getProperty("os.name") + " " + System.getProperty("os.arch") + ": zstd "
                + ZSTD_versionString().getString() + ", SQLite "
                + sqlite3_libversion().getString());
        System.out.println(
                text.length + " bytes stored as " + size + ", and read back the same: " + Arrays.equals(text, back));
    }

    private static sqlite3_stmt prepare(sqlite3 db, String sql) {
        sqlite3_stmt statement = new sqlite3_stmt().owned();
        expect(SQLITE_OK, sqlite3_prepare_v2(db, sql, -1, statement, null), db);
        return statement;
    }

    private static void expect(int wanted, int code, sqlite3 db) {
        if (code != wanted) {
            throw new IllegalStateException(sqlite3_errmsg(db).getString());
        }
    }

    private static long checked(long result) {
        if (ZSTD_isError(result) != 0) {
            throw new IllegalStateException(ZSTD_getErrorName(result).getString());
        }
        return result;
    }
}
