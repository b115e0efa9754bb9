import static nativeports.duckdb.DuckdbApi.*;

import nativeports.duckdb.Duckdb;
import nativeports.duckdb.Duckdb.*;
import org.bytedeco.javacpp.BytePointer;

public class DuckdbRules {
    public static void main(String[] args) {
        BytePointer error = new BytePointer();
        int code = Duckdb.duckdb_open_ext("/missing/a.db", new duckdb_database(), null, error);
        Rules.fails("duckdb_open_ext", code, "DuckDBError", error, () -> duckdb_open_ext("/missing/a.db", null));
        try (duckdb_database database = duckdb_open(":memory:");
                duckdb_connection db = duckdb_connect(database)) {
            errors(db);
            try (duckdb_prepared_statement query = duckdb_prepare(db, "select $word::varchar, octet_length($bytes::blob)")) {
                Rules.same("word", duckdb_parameter_name(query, duckdb_bind_parameter_index(query, "word")));
                duckdb_bind_varchar_length(query, 1, "café");
                duckdb_bind_blob(query, 2, new byte[] {1, 0, 2});
                try (duckdb_result result = duckdb_execute_prepared(query)) {
                    Rules.same("café", duckdb_value_varchar(result, 0, 0));
                    Rules.same(3L, duckdb_value_int64(result, 1, 0));
                    Rules.same(DUCKDB_TYPE_BIGINT, duckdb_column_type(result, 1));
                    Rules.owned(duckdb_column_logical_type(result, 0));
                }
                try (duckdb_result result = duckdb_execute_prepared(query);
                        duckdb_data_chunk chunk = duckdb_result_get_chunk(result, 0)) {
                    Rules.borrowed(duckdb_data_chunk_get_vector(chunk, 0));
                    Rules.owned(chunk);
                }
            }
        }
        Rules.done();
    }

    private static void errors(duckdb_connection db) {
        try (duckdb_result result = new duckdb_result();
                duckdb_prepared_statement query = new duckdb_prepared_statement().owned();
                duckdb_appender rows = new duckdb_appender().owned();
                duckdb_extracted_statements parts = new duckdb_extracted_statements().owned()) {
            int code = Duckdb.duckdb_query(db, "select x", result);
            Rules.fails("duckdb_query", code, "DuckDBError", duckdb_result_error(result), () -> duckdb_query(db, "select x"));
            duckdb_destroy_result(result);
            code = Duckdb.duckdb_prepare(db, "select y", query);
            Rules.fails("duckdb_prepare", code, "DuckDBError", duckdb_prepare_error(query), () -> duckdb_prepare(db, "select y"));
            code = Duckdb.duckdb_appender_create(db, null, "z", rows);
            Rules.fails("duckdb_appender_create", code, "DuckDBError", duckdb_appender_error(rows), () -> duckdb_appender_create(db, null, "z"));
            long count = Duckdb.duckdb_extract_statements(db, "(", parts);
            Rules.fails("duckdb_extract_statements", count, null, duckdb_extract_statements_error(parts), () -> duckdb_extract_statements(db, "("));
        }
    }
}
