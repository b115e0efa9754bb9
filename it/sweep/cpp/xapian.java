import java.util.List;
import nativeports.libxapian_dev.cpp.*;

/** Indexes two documents with stemming, and searches them. */
class Job {
    public static void main(String[] args) throws Exception {
        try (WritableDatabase db = new WritableDatabase(args[0] + "/index", Functions.DB_CREATE_OR_OPEN)) {
            TermGenerator indexer = new TermGenerator();
            indexer.set_stemmer(new Stem("en"));
            for (String text : List.of("ships are sailing", "trains are waiting")) {
                Document document = new Document();
                document.set_data(text);
                indexer.set_document(document);
                indexer.index_text(text);
                db.add_document(document);
            }
            db.commit();

            QueryParser parser = new QueryParser();
            parser.set_stemmer(new Stem("en"));
            Enquire enquire = new Enquire(db);
            enquire.set_query(parser.parse_query("sail"));
            MSet matches = enquire.get_mset(0, 10);
            Check.that(matches.size() == 1, "one document matches");
            Check.equal("ships are sailing", matches.get(0).get_document().get_data());
        }
    }
}
