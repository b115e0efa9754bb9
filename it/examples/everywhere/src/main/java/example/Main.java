package example;

import static nativeports.sqlite3.Sqlite3Api.*;
import static nativeports.zstd.ZstdApi.*;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import nativeports.sqlite3.Sqlite3.*;

/** Compresses a text with zstd, stores it in SQLite, and reads it back. One jar does so on five platforms. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        byte[] text = "One build, one jar. ".repeat(500).getBytes(StandardCharsets.UTF_8);
        byte[] packed = new byte[(int) ZSTD_compressBound(text.length)];
        int size = (int) ZSTD_compress(packed, text, 3);

        byte[] back = new byte[text.length];
        try (sqlite3 db = sqlite3_open(":memory:")) {
            try (sqlite3_stmt create = sqlite3_prepare_v2(db, "create table notes as select ? as body", null)) {
                sqlite3_bind_blob(create, 1, Arrays.copyOf(packed, size), SQLITE_TRANSIENT);
                sqlite3_step(create);
            }
            try (sqlite3_stmt select = sqlite3_prepare_v2(db, "select body from notes", null)) {
                sqlite3_step(select);
                ZSTD_decompress(back, sqlite3_column_blob(select, 0));
            }
        }

        System.out.println(System.getProperty("os.name") + " " + System.getProperty("os.arch") + ": zstd "
                + ZSTD_versionString() + ", SQLite " + sqlite3_libversion());
        System.out.println(
                text.length + " bytes stored as " + size + ", and read back the same: " + Arrays.equals(text, back));
    }
}
