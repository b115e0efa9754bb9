import static nativeports.libaugeas.Libaugeas.*;

import java.nio.file.Files;
import java.nio.file.Path;
import org.bytedeco.javacpp.BytePointer;

/** Reads a hosts file with a lens from the data folder. */
class Job {
    public static void main(String[] args) throws Exception {
        Files.writeString(Files.createDirectories(Path.of("/tmp/system/etc")).resolve("hosts"), "192.0.2.1 example\n");
        var tree = aug_init("/tmp/system", (String) null, AUG_NONE);
        BytePointer name = new BytePointer();
        Check.equal(1, aug_get(tree, "/files/etc/hosts/1/canonical", name));
        Check.equal("example", name);
    }
}
