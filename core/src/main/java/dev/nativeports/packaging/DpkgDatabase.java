package dev.nativeports.packaging;

import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads dpkg's records of what is installed. A machine without them answers nothing. */
final class DpkgDatabase {
    private final Machine machine;
    private final Path folder;

    DpkgDatabase(Machine machine) {
        this.machine = machine;
        this.folder = machine.systemPath("/var/lib/dpkg");
    }

    /** An installed package. */
    record Installed(String name, String version, String architecture) {}

    /** The dependency that the package with this shared library asks its users to declare. */
    Optional<String> dependencyFor(String soname, DebianArchitecture architecture) {
        Optional<String> start =
                DebianNames.Soname.parse(soname).map(name -> name.library() + " " + name.version() + " ");
        // Another architecture's package has the same name. Those with none in the file name are often for cross tools.
        return Stream.concat(info(".shlibs"), info(".symbols"))
                .sorted(Comparator.comparing((Path file) -> !name(file).contains(":" + architecture.name() + "."))
                        .thenComparing(file -> !name(file).contains(":")))
                .flatMap(file -> (name(file).endsWith(".shlibs") ? start : Optional.of(soname + " "))
                        .stream()
                                .flatMap(key -> lines(file)
                                        .filter(line -> line.startsWith(key))
                                        .map(line -> line.substring(key.length()))))
                .map(dependency -> dependency
                        .replace("#MINVER#", "")
                        .replace(":" + architecture.name(), "")
                        .strip())
                .findFirst();
    }

    /** The package that installed a file. */
    Optional<Installed> owner(Path file) {
        Path root = machine.systemPath("/");
        if (!file.startsWith(root)) {
            return Optional.empty();
        }
        String path = "/" + Trees.relative(root, file);
        // Since /usr was merged, a package may list a file under either of its two names.
        Set<String> names = Set.of(path, path.startsWith("/usr/") ? path.substring(4) : "/usr" + path);
        return info(".list")
                .filter(list -> lines(list).anyMatch(names::contains))
                .flatMap(list -> status(name(list).replaceFirst("[.]list$", "")).stream())
                .findFirst();
    }

    /** The package of a name, which may end in a colon and an architecture. */
    Optional<Installed> status(String name) {
        String heading = "Package: " + name.replaceFirst(":.*", "") + "\n";
        Path status = folder.resolve("status");
        return Stream.of(text(status).split("\n\n", -1))
                .filter(paragraph -> paragraph.startsWith(heading))
                .flatMap(paragraph -> Paragraph.parse(status.toString(), paragraph).stream())
                .map(fields -> new Installed(fields.get("Package"), fields.get("Version"), fields.get("Architecture")))
                .filter(found -> !name.contains(":") || name.endsWith(":" + found.architecture()))
                .findFirst();
    }

    private Stream<Path> info(String suffix) {
        return machine.list(folder.resolve("info")).stream()
                .filter(file -> name(file).endsWith(suffix));
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    private Stream<String> lines(Path file) {
        return text(file).lines();
    }

    private String text(Path file) {
        return PackageRecords.text(machine, file);
    }
}
