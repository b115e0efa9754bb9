import nativeports.libjsoncpp_dev.cpp.*;

/** Parses a configuration, reads it with a default, changes it and writes it. */
class Job {
    public static void main(String[] args) throws Exception {
        try (Value root = new Value()) {
            Check.that(
                    new Reader().parse("{\"plugins\": [\"a\", \"b\"], \"indent\": {\"width\": 3}}", root), "it parses");
            Check.equal("UTF-8", root.get("encoding", new Value("UTF-8")).asString());
            Check.equal("b", root.get("plugins").get(1).asString());
            Check.equal(3, root.get("indent").get("width").asInt());
            root.get("encoding").assign(new Value("ASCII"));
            Check.contains("\"encoding\" : \"ASCII\"", root.toString());
        }
    }
}
