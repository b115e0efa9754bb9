package dev.nativeports.source.conda;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.platform.Triplet;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The metadata of an entry's first package, and which files of the prefix are that package's.
 *
 * @param license the packager's words
 */
public record CondaRecord(
        @Nullable String license, @Nullable String summary, List<Path> files) {
    static final String FILE = "conda-meta/first-package.json";

    /** Notes what a prefix holds after the first package was unpacked, while its {@code info} folder is there. */
    static void write(Path stage) throws IOException {
        List<Path> own = Trees.files(stage).stream()
                .map(stage::relativize)
                .filter(file -> !file.startsWith("info"))
                .toList();
        Trees.write(
                stage.resolve(FILE),
                Json.text(new CondaRecord(licence(stage), field(stage, "about.json", "summary"), own)));
    }

    /** With absolute paths. */
    public static CondaRecord ofFirstPackage(Path prefix, Triplet target) {
        Path top = top(prefix, target);
        CondaRecord noted = Json.read(top.resolve(FILE), CondaRecord.class);
        return new CondaRecord(
                noted.license,
                noted.summary,
                noted.files.stream().map(top::resolve).toList());
    }

    /** The files that one of a prefix's packages brought, with absolute paths. */
    public static List<Path> filesOf(CondaPackage one, Path prefix, Triplet target) {
        Path top = top(prefix, target);
        return Json.read(
                        top.resolve("conda-meta").resolve(one.spec().replace('=', '-') + ".json"),
                        InstalledPackages.Installed.class)
                .files()
                .stream()
                .map(top::resolve)
                .toList();
    }

    /** The folder that the packages were unpacked into. On Windows a library's prefix is its {@code Library}. */
    public static Path top(Path prefix, Triplet target) {
        return target.isWindows() ? prefix.resolveSibling("") : prefix;
    }

    /** That of the package whose {@code info} folder is in the prefix. */
    static @Nullable String licence(Path stage) {
        String indexed = field(stage, "index.json", "license");
        return indexed == null ? field(stage, "about.json", "license") : indexed;
    }

    private static @Nullable String field(Path stage, String name, String key) {
        Path file = stage.resolve("info").resolve(name);
        return Files.isRegularFile(file)
                ? Json.tree(file)
                        .find(key)
                        .filter(JsonValue::isString)
                        .map(text -> text.string().strip())
                        .orElse(null)
                : null;
    }
}
