package dev.nativeports.ship;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.compile.JavaSources;
import dev.nativeports.port.JavaNames;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import nativeports.NativePorts;

/** The runtime's classes and sources, as a project gets them. */
public final class RuntimeClasses {
    private static final Bucket BUCKET = new Bucket("queries", 1);
    private static final String QUERIES = NativePorts.class.getSimpleName();

    private final JavaNames names;
    private final boolean isDependency;
    private final Store store;

    /** With {@code isDependency}, the project has this version of {@code nativeports-runtime} and needs no copy. */
    public RuntimeClasses(JavaNames names, boolean isDependency, Store store) {
        this.names = names;
        this.isDependency = isDependency;
        this.store = store;
    }

    public FileSet classes() {
        FileSet classes = FileSet.empty();
        if (!isDependency) {
            classes.contents().putAll(ShippedRuntime.classes());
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
            sources.contents().putAll(ShippedRuntime.sources());
        }
        if (!names.isDefault()) {
            sources.contents().put(names.prefix().replace('.', '/') + "/" + QUERIES + ".java", ownQueries());
        }
        return sources;
    }

    /** {@code NativePorts} answers for the ports of the package that it is in. */
    private byte[] ownQueries() {
        String text = new String(ShippedRuntime.source(NativePorts.class), StandardCharsets.UTF_8);
        return text.replace("package nativeports;", "package " + names.prefix() + ";")
                .getBytes(StandardCharsets.UTF_8);
    }
}
