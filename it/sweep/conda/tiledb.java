import static nativeports.tiledb.Tiledb.*;

/** Creates an array on disk, and reads its schema back. */
class Job {
    public static void main(String[] args) throws Exception {
        var context = new tiledb_ctx_t();
        var dimension = new tiledb_dimension_t();
        var domain = new tiledb_domain_t();
        var attribute = new tiledb_attribute_t();
        var schema = new tiledb_array_schema_t();
        var back = new tiledb_array_schema_t();
        tiledb_ctx_alloc(null, context);
        tiledb_dimension_alloc(context, "x", TILEDB_INT32, new int[] {1, 4}, new int[] {4}, dimension);
        tiledb_domain_alloc(context, domain);
        tiledb_domain_add_dimension(context, domain, dimension);
        tiledb_attribute_alloc(context, "height", TILEDB_INT32, attribute);
        tiledb_array_schema_alloc(context, TILEDB_DENSE, schema);
        tiledb_array_schema_set_domain(context, schema, domain);
        tiledb_array_schema_add_attribute(context, schema, attribute);
        Check.equal(TILEDB_OK, tiledb_array_create(context, "/tmp/heights", schema));
        tiledb_array_schema_load(context, "/tmp/heights", back);
        int[] found = {0};
        tiledb_array_schema_has_attribute(context, back, "height", found);
        Check.equal(1, found[0]);
    }
}
