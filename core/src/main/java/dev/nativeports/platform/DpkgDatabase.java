package dev.nativeports.platform;

import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.debian.Paragraph;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads dpkg's records of what is installed. A machine without them answers nothing. */
public final class DpkgDatabase {
    private final Machine machine;
    private final Path folder;
    private @Nullable List<Paragraph> status;

    public DpkgDatabase(Machine machine) {
        this.machine = machine;
        this.folder = machine.systemPath("/var/lib/dpkg");
    }

    /** A package that dpkg has a record of. The version has its epoch and revision. */
    public record Entry(String name, String version, String architecture) {
        private Entry(Paragraph fields) {
            this(fields.get("Package"), fields.get("Version"), fields.get("Architecture"));
        }
    }

    public boolean exists() {
        return machine.isFile(folder.resolve("status"));
    }

    /** The packages that are fully installed, and not half so or removed. */
    public List<Entry> installed() {
        return status().filter(fields -> fields.get("Status").endsWith(" installed"))
                .map(Entry::new)
                .toList();
    }

    /** The dependency that the package with this shared library asks its users to declare. */
    public Optional<String> dependencyFor(String soname, String architecture) {
        Optional<String> start =
                DebianNames.Soname.parse(soname).map(name -> name.library() + " " + name.version() + " ");
        // Another architecture's package has the same name. Those with none in the file name are often for cross tools.
        return Stream.concat(info(".shlibs"), info(".symbols"))
                .sorted(Comparator.comparing((Path file) -> !name(file).contains(":" + architecture + "."))
                        .thenComparing(file -> !name(file).contains(":")))
                .flatMap(file -> (name(file).endsWith(".shlibs") ? start : Optional.of(soname + " "))
                        .stream()
                                .flatMap(key -> lines(file)
                                        .filter(line -> line.startsWith(key))
                                        .map(line -> line.substring(key.length()))))
                .map(dependency -> dependency
                        .replace("#MINVER#", "")
                        .replace(":" + architecture, "")
                        .strip())
                .findFirst();
    }

    /** The package that installed a file. */
    public Optional<Entry> owner(Path file) {
        return Optional.ofNullable(owners(List.of(file)).get(file));
    }

    /** The same for many files, in one reading of the records. */
    public Map<Path, Entry> owners(Collection<Path> files) {
        Path root = machine.systemPath("/");
        Map<String, Path> byName = new HashMap<>();
        for (Path file : files.stream().filter(each -> each.startsWith(root)).toList()) {
            String path = "/" + Trees.relative(root, file);
            byName.put(path, file);
            // Since /usr was merged, a package may list a file under either of its two names.
            byName.put(path.startsWith("/usr/") ? path.substring(4) : "/usr" + path, file);
        }
        Map<Path, Entry> owners = new HashMap<>();
        int wanted = Set.copyOf(byName.values()).size();
        info(".list")
                .takeWhile(list -> owners.size() < wanted)
                .forEach(list -> lines(list)
                        .flatMap(line -> Stream.ofNullable(byName.get(line)))
                        .forEach(file -> find(name(list).replaceFirst("[.]list$", ""))
                                .ifPresent(entry -> owners.putIfAbsent(file, entry))));
        return owners;
    }

    /** The package of a name, which may end in a colon and an architecture, in whatever state it is. */
    public Optional<Entry> find(String name) {
        return status().map(Entry::new)
                .filter(entry -> names(entry).contains(name))
                .findFirst();
    }

    /** Every path that a package lists, folders too. */
    public List<Path> files(Entry entry) {
        return names(entry).stream()
                .flatMap(name -> lines(folder.resolve("info/" + name + ".list")))
                .filter(line -> line.chars().allMatch(c -> c >= ' ' && c <= '~'))
                .map(machine::systemPath)
                .toList();
    }

    /** All that is recorded of a package, such as its dependencies and its description. */
    public Paragraph fields(Entry entry) {
        return status().filter(fields -> new Entry(fields).equals(entry))
                .findFirst()
                .orElse(Paragraph.EMPTY);
    }

    /** The packages with headers or files to link that a package depends on, other than the compiler's and the C library's. */
    public List<String> developmentDependencies(Entry entry) {
        return fields(entry).packages("Depends").stream()
                .filter(name -> name.matches(".*-(dev|headers)") && !RuntimeLibraries.DEBIAN_PACKAGES.has(name))
                .toList();
    }

    /** The installed package that has this name, or else provides it, for that architecture. */
    public Optional<Entry> providing(String name, String architecture) {
        return status().filter(fields -> fields.get("Status").endsWith(" installed"))
                .filter(fields -> List.of(architecture, "all").contains(fields.get("Architecture")))
                .filter(fields -> fields.get("Package").equals(name)
                        || fields.packages("Provides").contains(name))
                .map(Entry::new)
                .min(Comparator.comparing(entry -> !entry.name().equals(name)));
    }

    public Path copyright(Entry entry) {
        return machine.systemPath("/usr/share/doc/" + entry.name() + "/copyright");
    }

    private Stream<Paragraph> status() {
        if (status == null) {
            status = Paragraph.parseLeniently(machine.text(folder.resolve("status")));
        }
        return status.stream();
    }

    private static List<String> names(Entry entry) {
        return List.of(entry.name(), entry.name() + ":" + entry.architecture());
    }

    private Stream<Path> info(String suffix) {
        return machine.list(folder.resolve("info")).stream()
                .filter(file -> name(file).endsWith(suffix));
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    private Stream<String> lines(Path file) {
        return machine.text(file).lines();
    }
}
