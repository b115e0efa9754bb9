import nativeports.libsqlitecpp_dev.cpp.*;

/** Runs a query with a parameter, and reads its rows. */
class Job {
    public static void main(String[] args) throws Exception {
        try (Database db = new Database(args[0] + "/fleet.db", Functions.OPEN_READWRITE() | Functions.OPEN_CREATE())) {
            db.exec("CREATE TABLE ship (name TEXT, crew INTEGER); INSERT INTO ship VALUES ('Ada', 3), ('Bea', 7)");
            try (Statement query = new Statement(db, "SELECT * FROM ship WHERE crew > ?")) {
                query.bind(1, 5);
                Check.that(query.executeStep(), "there is a row");
                // A column shares the statement, and the library refuses to close a database that still has one.
                try (Column name = query.getColumn(0);
                        Column crew = query.getColumn(1)) {
                    Check.equal("Bea", name.getString());
                    Check.equal(7, crew.getInt());
                }
                Check.that(!query.executeStep(), "there is no other");
            }
        }
    }
}
