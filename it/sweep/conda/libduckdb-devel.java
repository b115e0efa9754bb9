import static nativeports.libduckdb_devel.LibduckdbDevel.*;

/** Sums a column in a database file. The library is in another package than its header. */
class Job {
    public static void main(String[] args) throws Exception {
        var database = new duckdb_database();
        var connection = new duckdb_connection();
        var result = new duckdb_result();
        Check.equal(DuckDBSuccess, duckdb_open("/tmp/numbers.duckdb", database));
        duckdb_connect(database, connection);
        duckdb_query(connection, "create table t as select * from range(101) r(n)", null);
        Check.equal(DuckDBSuccess, duckdb_query(connection, "select sum(n) from t", result));
        Check.equal(5050L, duckdb_value_int64(result, 0, 0));
    }
}
