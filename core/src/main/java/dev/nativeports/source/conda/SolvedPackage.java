package dev.nativeports.source.conda;

import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.version.LibraryVersions;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A package that the solver chose, as the channel's index describes it.
 *
 * @param license the packager's words, which are mostly an SPDX expression
 * @param size of its file, in bytes
 * @param depends specs, among them those of virtual packages such as {@code __glibc >=2.17}
 * @param constrains specs that hold for packages which it does not need, if they are there
 */
public record SolvedPackage(
        String name,
        String version,
        String build,
        String sha256,
        @Nullable String license,
        long size,
        List<String> depends,
        List<String> constrains) {
    private static final Pattern AFTER_NAME = Pattern.compile("[ <>=!~\\[]");
    private static final Pattern GLIBC = Pattern.compile("^__glibc *>=([0-9]+[.][0-9]+)");
    private static final Pattern MACOS = Pattern.compile("^__osx *>=([0-9]+[.][0-9]+)");

    static SolvedPackage read(JsonValue record) {
        return new SolvedPackage(
                record.require("name").string(),
                record.require("version").string(),
                record.require("build").string(),
                record.require("sha256").string(),
                record.find("license")
                        .filter(JsonValue::isString)
                        .map(JsonValue::string)
                        .filter(text -> !text.isBlank())
                        .orElse(null),
                record.find("size").map(JsonValue::wholeNumber).orElse(0L),
                texts(record, "depends"),
                texts(record, "constrains"));
    }

    private static List<String> texts(JsonValue record, String key) {
        return record.find(key).filter(JsonValue::isArray).stream()
                .flatMap(list -> list.items().stream())
                .map(JsonValue::string)
                .toList();
    }

    public String spec() {
        return name + "=" + version + "=" + build;
    }

    public CondaPackage pinned() {
        return new CondaPackage(spec(), sha256, null);
    }

    /** The names of the packages that it needs, without the virtual ones. */
    public List<String> dependencies() {
        return depends.stream()
                .map(SolvedPackage::nameIn)
                .filter(other -> !other.startsWith("__"))
                .distinct()
                .toList();
    }

    static String nameIn(String dependency) {
        return AFTER_NAME.split(dependency, 2)[0];
    }

    Optional<String> glibc() {
        return demands()
                .flatMap(spec -> GLIBC.matcher(spec).results())
                .map(found -> found.group(1))
                .findFirst();
    }

    boolean needsMacOsAbove(String version) {
        return demands()
                .flatMap(spec -> MACOS.matcher(spec).results())
                .anyMatch(found -> !LibraryVersions.atLeast(version, found.group(1)));
    }

    boolean isForGpu() {
        return demands().anyMatch(spec -> spec.startsWith("__cuda"));
    }

    /** An old package may be for GPUs without saying so, so only this name shows that it is not. */
    boolean isNamedForCpu() {
        return build.contains("cpu");
    }

    boolean isOfGpuToolkit() {
        return dependencies().contains(CondaQuery.GPU_VERSION);
    }

    private Stream<String> demands() {
        return Stream.concat(depends.stream(), constrains.stream());
    }
}
