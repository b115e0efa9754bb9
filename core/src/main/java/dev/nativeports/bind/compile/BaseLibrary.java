package dev.nativeports.bind.compile;

import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Store;
import dev.nativeports.toolchain.CommandLines;
import dev.nativeports.toolchain.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** JavaCPP's own JNI library, behind {@code Pointer} and its kin. Every port has the same, so it is made once. */
public final class BaseLibrary {
    private static final Bucket BUCKET = new Bucket("javacpp", 1);
    private static final String NAME = "jnijavacpp";

    private BaseLibrary() {}

    /** A class path root that holds the library where JavaCPP's loader looks. {@code table} is the name of the runtime's {@code UnloadedStructs}. */
    public static Path obtain(Store store, CompilerWorkspace workspace, CacheKey key, String table) {
        Path entry = store.obtain(BUCKET, key, stage -> {
            CompilerWorkspace base =
                    workspace.with(Jdk.jniFolders(workspace.commands().machine()), List.of());
            CommandLines lines = base.lines();
            String source = NAME + ".cpp";
            String file = CommandLines.libraryFileName(lines.triplet(), NAME);
            new JniGenerator(base).generateBase(source, table);
            base.check(lines.compilePlainCxx(source), "compile JavaCPP's base library");
            base.check(lines.linkPlain(file, List.of(lines.object(source))), "link JavaCPP's base library");
            Path folder = stage.resolve("classes/org/bytedeco/javacpp")
                    .resolve(lines.triplet().jarPlatform());
            Files.copy(
                    base.folder().resolve(file), Files.createDirectories(folder).resolve(file));
        });
        return entry.resolve("classes");
    }
}
