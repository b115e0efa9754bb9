import java.io.ByteArrayOutputStream;
import java.nio.file.*;
import nativeports.liblog4cpp5_dev.cpp.*;

/** Logs through two categories, to a stream and to a file. */
class Job {
    public static void main(String[] args) throws Exception {
        ByteArrayOutputStream console = new ByteArrayOutputStream();
        Path file = Path.of(args[0], "engine.log");
        Category root = Category.getRoot();
        root.setPriority(Priority.WARN);
        root.addAppender(new OstreamAppender("console", console));
        Category engine = Category.getInstance("engine");
        engine.addAppender(new FileAppender("file", file.toString()));

        root.error("a leak");
        engine.info("all is well");
        engine.warn("low on oil");
        Category.shutdown();

        Check.contains("ERROR  : a leak", console.toString());
        Check.contains("WARN engine : low on oil", console.toString());
        Check.equal(1, Files.readAllLines(file).size());
        Check.contains("low on oil", Files.readString(file));
    }
}
