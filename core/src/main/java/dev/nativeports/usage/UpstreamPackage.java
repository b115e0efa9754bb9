package dev.nativeports.usage;

import dev.nativeports.format.WordLists;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The CMake package that a library's own build installed.
 *
 * @param name as its config file spells it
 * @param targets those that its files import
 * @param imported the libraries and programs of those targets
 * @param depth how many folders lie between the prefix and its files, which find the one from the other
 */
public record UpstreamPackage(String name, Path config, List<String> targets, List<Path> imported, int depth) {
    private static final Pattern CONFIG = Pattern.compile("(.+)(?:Config|-config)[.]cmake");
    private static final Pattern TARGET =
            Pattern.compile("(?m)^\\s*+add_(?:library|executable)[(]([\\w.+:-]++) [^)]*?(?:IMPORTED|ALIAS)");
    private static final Pattern LOCATION = Pattern.compile("IMPORTED_(?:LOCATION|IMPLIB)\\w*+ \"([^\"]++)\"");
    private static final Pattern STEP_UP =
            Pattern.compile(Pattern.quote("get_filename_component(_IMPORT_PREFIX \"${_IMPORT_PREFIX}\" PATH)"));
    private static final String PREFIX = "${_IMPORT_PREFIX}/";

    /** The one of the chosen install, unless loading it would fail for a file that is missing, or lead to another install. */
    public static Optional<UpstreamPackage> of(InstalledPort port, Machine machine) {
        List<String> names = NativeNames.of(port.name(), port.need().portfile()).configs();
        Library library = port.library();
        Stream<Path> holders = Stream.concat(
                library.libraries().stream().limit(1).map(file -> file.link().resolveSibling("cmake")),
                WordLists.of("lib/cmake lib64/cmake share/cmake share").stream().map(library.prefix()::resolve));
        Stream<Path> folders = holders.distinct().flatMap(holder -> named(holder, names, machine));
        return Stream.concat(folders, Stream.of(library.prefix().resolve("cmake")))
                .flatMap(folder -> machine.list(folder).stream())
                .flatMap(file -> read(file, names, machine).stream())
                .filter(found -> found.isWhole(port.installation(), machine))
                .findFirst();
    }

    /** Listing all of /usr/share would make every installed package a reason to build again. */
    private static Stream<Path> named(Path holder, List<String> names, Machine machine) {
        return (holder.endsWith("share") ? names.stream().map(holder::resolve) : machine.list(holder).stream())
                .filter(folder -> names.stream().anyMatch(lowerName(folder)::startsWith));
    }

    private static Optional<UpstreamPackage> read(Path config, List<String> names, Machine machine) {
        Matcher name = CONFIG.matcher(String.valueOf(config.getFileName()));
        // An exported prefix has our files where a library has its own.
        if (!name.matches()
                || !names.contains(name.group(1).toLowerCase(Locale.ROOT))
                || machine.text(config).startsWith(CmakeText.GENERATED)) {
            return Optional.empty();
        }
        List<String> texts = machine.list(config.resolveSibling("")).stream()
                .filter(file -> lowerName(file).endsWith(".cmake"))
                .map(machine::text)
                .toList();
        int depth = texts.stream()
                .mapToInt(text -> (int) STEP_UP.matcher(text).results().count())
                .max()
                .orElse(0);
        Path prefix = prefix(config, depth);
        List<Path> imported = new ArrayList<>();
        for (String location : all(LOCATION, texts)) {
            String path = location.startsWith(PREFIX) ? location.substring(PREFIX.length()) : location;
            if (!path.contains("$")) {
                imported.add(prefix.resolve(path));
            }
        }
        return Optional.of(new UpstreamPackage(name.group(1), config, all(TARGET, texts), imported, depth));
    }

    /** The folder that its files take for their install's. */
    public Path prefix() {
        return prefix(config, depth);
    }

    private static Path prefix(Path config, int depth) {
        return config.resolveSibling("../".repeat(depth)).normalize();
    }

    private boolean isWhole(@Nullable Installation fallback, Machine machine) {
        return imported.stream()
                .allMatch(file -> machine.isFile(file) && (fallback == null || file.startsWith(fallback.entry())));
    }

    private static List<String> all(Pattern pattern, List<String> texts) {
        return texts.stream()
                .flatMap(text -> pattern.matcher(text).results())
                .map(found -> found.group(1))
                .distinct()
                .toList();
    }

    private static String lowerName(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    }

    /** The same package, copied. */
    public UpstreamPackage in(Path folder) {
        return new UpstreamPackage(
                name, folder.resolve(String.valueOf(config.getFileName())), targets, List.of(), depth);
    }
}
