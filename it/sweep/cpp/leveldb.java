import nativeports.libleveldb_dev.cpp.*;

/** Opens a database, and moves a value from one key to another. */
class Job {
    public static void main(String[] args) throws Exception {
        Options options = new Options();
        options.create_if_missing(true);
        DB[] opened = new DB[1];
        Check.that(DB.Open(options, args[0] + "/db", opened).ok(), "it opens");
        try (DB db = opened[0].owned()) {
            Check.that(db.Put(new WriteOptions(), "old", "cargo").ok(), "it writes");
            String[] value = new String[1];
            Check.that(db.Get(new ReadOptions(), "old", value).ok(), "it reads");
            db.Put(new WriteOptions(), "new", value[0]);
            db.Delete(new WriteOptions(), "old");
            Check.that(db.Get(new ReadOptions(), "old", value).IsNotFound(), "the old key is gone");
            db.Get(new ReadOptions(), "new", value);
            Check.equal("cargo", value[0]);
        }
    }
}
