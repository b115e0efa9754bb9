package compared;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** zstd-jni and sqlite-jdbc. Each has its own build of the library. */
public final class Written {
    public static class Compression extends Work {
        private final ZstdCompressCtx packer = new ZstdCompressCtx().setLevel(LEVEL);
        private final ZstdDecompressCtx unpacker = new ZstdDecompressCtx();

        @Setup
        public void check() {
            checkZstd(this::zstd);
        }

        @Benchmark
        public long zstd() {
            int size = packer.compressByteArray(packed, 0, packed.length, block, 0, block.length);
            return unpacker.decompressByteArray(unpacked, 0, unpacked.length, packed, 0, size);
        }
    }

    public static class Database extends Work {
        private PreparedStatement scan;

        @Setup
        public void fill() throws SQLException {
            Connection database = DriverManager.getConnection("jdbc:sqlite::memory:");
            database.createStatement().execute(FILL);
            scan = database.prepareStatement(SCAN);
            checkSqlite(this::sqlite);
        }

        @Benchmark
        public long sqlite() {
            long sum = 0;
            try (ResultSet rows = scan.executeQuery()) {
                while (rows.next()) {
                    sum += rows.getLong(1)
                            + (long) rows.getDouble(2)
                            + rows.getString(3).length();
                }
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
            return sum;
        }
    }
}
