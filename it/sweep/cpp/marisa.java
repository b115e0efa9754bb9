import java.util.ArrayList;
import java.util.List;
import nativeports.libmarisa_dev.cpp.*;

/** Builds a trie, and finds the keys that a text starts with. */
class Job {
    public static void main(String[] args) throws Exception {
        try (Keyset keys = new Keyset();
                Trie trie = new Trie();
                Agent agent = new Agent()) {
            for (String key : List.of("p", "port", "portal", "quay")) {
                keys.push_back(key);
            }
            trie.build(keys);
            agent.set_query("ports");
            List<String> found = new ArrayList<>();
            while (trie.common_prefix_search(agent)) {
                found.add(agent.key().ptr().substring(0, (int) agent.key().length()));
            }
            Check.equal(List.of("p", "port"), found);
        }
    }
}
