package dev.nativeports.source.apt;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.debian.Paragraph;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.platform.RuntimeLibraries;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that the distribution had for a request when it was first asked. It is cached and mirrored, so that later
 * builds need neither apt nor a network.
 *
 * @param version that of the first package asked for
 */
record AptSelection(int formatVersion, String version, List<Item> items) {
    private static final int FORMAT_VERSION = 1;

    /**
     * @param own whether it is part of the library itself, and so is unpacked even where the machine has it
     * @param source the source package of a binary one
     */
    record Item(
            String name,
            String version,
            String file,
            String hash,
            boolean own,
            @Nullable String source) {}

    /**
     * Binary packages, with the libraries and headers that they need. Programs that they merely use are left out.
     *
     * @param versions the versions that some of them must have, by their names
     */
    static AptSelection ofBinaries(AptClient apt, List<String> names, Map<String, String> versions) {
        String purpose = "find " + String.join(", ", names) + " with apt";
        List<String> install = new ArrayList<>(List.of("install", "--simulate", "--no-install-recommends"));
        names.stream().filter(name -> !versions.containsKey(name)).forEach(install::add);
        versions.forEach((name, version) -> install.add(name + "=" + version));
        List<String> show = new ArrayList<>(List.of("show"));
        Pattern.compile("(?m)^Inst ([^\\s:]+)\\S* \\((\\S+)")
                .matcher(apt.run("apt-get", install, purpose))
                .results()
                .forEach(found -> show.add(found.group(1) + "=" + found.group(2)));
        Map<String, Paragraph> byName = new HashMap<>();
        List<Paragraph> closure = Paragraph.parseLeniently(apt.run("apt-cache", show, purpose));
        closure.forEach(one -> byName.putIfAbsent(one.get("Package"), one));
        closure.forEach(one -> one.packages("Provides").forEach(virtual -> byName.putIfAbsent(virtual, one)));

        Deque<Paragraph> queue = new ArrayDeque<>();
        for (String name : names) {
            queue.add(Optional.ofNullable(byName.get(name)).orElseThrow(() -> lacking("has no package named " + name)));
        }
        Set<String> ownSources = queue.stream().map(AptSelection::source).collect(Collectors.toSet());
        Map<String, Item> items = new LinkedHashMap<>();
        for (Paragraph next = queue.poll(); next != null; next = queue.poll()) {
            String name = next.get("Package");
            boolean own = ownSources.contains(source(next));
            boolean library =
                    next.get("Section").matches("(.*/)?(libs|oldlibs|libdevel)") || name.matches("lib.*[0-9].*|.*-dev");
            // The C and C++ runtimes are the machine's own, and a second copy would only shadow them.
            if ((own || (library && !RuntimeLibraries.DEBIAN_PACKAGES.has(name))) && !items.containsKey(name)) {
                String file = next.get("Filename").replaceFirst(".*/", "");
                items.put(name, new Item(name, next.get("Version"), file, hash(next), own, source(next)));
                Stream.concat(next.packages("Pre-Depends").stream(), next.packages("Depends").stream())
                        .map(byName::get)
                        .filter(Objects::nonNull)
                        .forEach(queue::add);
            }
        }
        List<Item> all = List.copyOf(items.values());
        return new AptSelection(FORMAT_VERSION, all.get(0).version(), all);
    }

    /** The versions of a source package that the lists name, the newest first. */
    static List<String> sourceVersions(AptClient apt, String name) {
        String listing = apt.run(
                "apt-cache",
                List.of("showsrc", "--only-source", name),
                "find the source package " + name + " with apt");
        return Paragraph.parseLeniently(listing).stream()
                .map(one -> one.get("Version"))
                .distinct()
                .sorted(Comparator.comparing(
                                (String version) -> version.replaceAll("\\D+", "."), LibraryVersions::compare)
                        .reversed())
                .toList();
    }

    /** The files of a source package, its description first: of the {@code wanted} version, or else of apt's choice. */
    static AptSelection ofSource(AptClient apt, String name, @Nullable String wanted) {
        String listing = apt.run(
                "apt-get",
                List.of("source", "--only-source", "--print-uris", wanted == null ? name : name + "=" + wanted),
                "find the source package " + name + " with apt");
        Map<String, String> hashes = new TreeMap<>(
                Comparator.comparing((String file) -> !file.endsWith(".dsc")).thenComparing(Comparator.naturalOrder()));
        Pattern.compile("(?m)^'.*' ([^\\s/]+) [0-9]+ (SHA256|SHA512):(\\p{XDigit}+)")
                .matcher(listing)
                .results()
                .forEach(found ->
                        hashes.put(found.group(1), found.group(2).toLowerCase(Locale.ROOT) + ":" + found.group(3)));
        String version = hashes.keySet().stream()
                .filter(file -> file.endsWith(".dsc"))
                .findFirst()
                .map(file -> file.replaceFirst("^[^_]*_(.*)[.]dsc$", "$1"))
                .orElseThrow(() -> lacking("lists no files with strong hashes for the source package " + name));
        List<Item> items = new ArrayList<>();
        hashes.forEach((file, hash) -> items.add(new Item(name, version, file, hash, true, null)));
        return new AptSelection(FORMAT_VERSION, version, items);
    }

    /** The name of the source package that it was built from. */
    private static String source(Paragraph fields) {
        return fields.packages("Source").stream().findFirst().orElse(fields.get("Package"));
    }

    private static String hash(Paragraph fields) {
        String algorithm = Stream.of("SHA256", "SHA512")
                .filter(field -> !fields.get(field).isEmpty())
                .findFirst()
                .orElseThrow(() -> lacking("lists no strong hash for " + fields.get("Package")));
        return algorithm.toLowerCase(Locale.ROOT) + ":" + fields.get(algorithm);
    }

    /** The failure for something that apt does not have. {@code what} completes "apt …". */
    static PortException lacking(String what) {
        return new PortException(ErrorKind.DOWNLOAD_FAILED, "apt " + what);
    }
}
