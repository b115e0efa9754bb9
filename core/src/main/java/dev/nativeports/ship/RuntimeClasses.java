package dev.nativeports.ship;

import dev.nativeports.bind.compile.JavaSources;
import dev.nativeports.port.JavaNames;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import nativeports.NativePorts;

/**
 * The classes that load ports and answer for them, as a project gets them.
 *
 * @param isDependency whether the project has {@code nativeports-runtime}, so that it needs no copy
 */
public record RuntimeClasses(JavaNames names, boolean isDependency, Store store) {
    private static final Bucket BUCKET = new Bucket("queries", 1);
    private static final String PACKAGE = "nativeports/";
    private static final String SOURCES = "dev/nativeports/runtime-sources/";
    private static final String QUERIES = NativePorts.class.getSimpleName();

    public FileSet classes() {
        FileSet classes = FileSet.empty();
        if (!isDependency) {
            CodeLocation.of(NativePorts.class)
                    .files(PACKAGE)
                    .forEach((name, bytes) -> classes.contents().put(PACKAGE + name, bytes));
        }
        if (!names.isDefault()) {
            byte[] source = ownQueries();
            Path entry = store.obtain(BUCKET, CacheKey.of(QUERIES).with("source", Hashes.sha256(source)), stage -> {
                Path file = Files.write(stage.resolve(QUERIES + ".java"), source);
                JavaSources.compile(List.of(file), List.of(), stage.resolve("classes"));
            });
            classes.addTree(entry.resolve("classes"));
        }
        return classes;
    }

    /** Their sources, for IDEs and a sources jar. */
    public FileSet sources() {
        FileSet sources = FileSet.empty();
        if (!isDependency) {
            sources.contents().putAll(CodeLocation.of(RuntimeClasses.class).files(SOURCES));
        }
        if (!names.isDefault()) {
            sources.contents().put(names.prefix().replace('.', '/') + "/" + QUERIES + ".java", ownQueries());
        }
        return sources;
    }

    /** {@code NativePorts} answers for the ports of the package that it is in. */
    private byte[] ownQueries() {
        String text = new String(
                CodeLocation.resource(RuntimeClasses.class, "/" + SOURCES + PACKAGE + QUERIES + ".java"),
                StandardCharsets.UTF_8);
        return text.replace("package nativeports;", "package " + names.prefix() + ";")
                .getBytes(StandardCharsets.UTF_8);
    }
}
