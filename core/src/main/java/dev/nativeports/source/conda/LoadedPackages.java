package dev.nativeports.source.conda;

import dev.nativeports.source.conda.PackageContents.Loadable;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The part of a closure that a port's libraries really load, with their data. A package's other dependencies serve its programs. */
final class LoadedPackages {
    private final List<PackageContents> available;
    private final Set<String> packages = new HashSet<>();
    private final Set<Loadable> libraries = new HashSet<>();
    private final Deque<Loadable> pending = new ArrayDeque<>();

    /**
     * @param wanted the packages that are taken whether or not anything loads them
     * @param own the names of the port's libraries
     * @param supplied the names of the libraries of the ports below it, whose packages are left to those ports
     */
    LoadedPackages(List<PackageContents> closure, List<String> wanted, List<String> own, List<String> supplied) {
        available = closure.stream()
                .filter(one -> !one.empty())
                .filter(one -> one.named(supplied).isEmpty() || !one.named(own).isEmpty())
                .toList();
        for (PackageContents one : available) {
            List<Loadable> named = one.named(own);
            named.forEach(library -> take(one, library));
            if (wanted.contains(one.name())) {
                packages.add(one.name());
                // Beside the port's libraries a package may have others, which no binding opens.
                one.libraries().stream()
                        .filter(library -> named.isEmpty() || library.place() == PackageContents.Place.PLUGIN)
                        .forEach(library -> take(one, library));
            }
        }
        while (!pending.isEmpty()) {
            pending.remove().loads().forEach(this::load);
        }
        // A package of data serves the libraries of those that depend on it.
        Set<String> dependencies = new HashSet<>();
        available.stream()
                .filter(one -> packages.contains(one.name()))
                .forEach(one -> dependencies.addAll(one.origin().dependencies()));
        // A package with no files stands for those that it depends on, as one does for a set of fonts.
        for (boolean grew = true; grew; ) {
            grew = dependencies.addAll(closure.stream()
                    .filter(one -> one.empty() && dependencies.contains(one.name()))
                    .flatMap(one -> one.origin().dependencies().stream())
                    .toList());
        }
        available.stream()
                .filter(one -> one.onlyData() && dependencies.contains(one.name()))
                .forEach(one -> packages.add(one.name()));
    }

    boolean has(String name) {
        return packages.contains(name);
    }

    Collection<Loadable> libraries() {
        return libraries;
    }

    private void load(String fileName) {
        for (PackageContents one : available) {
            one.libraries().stream()
                    .filter(library -> library.fileName().equalsIgnoreCase(fileName))
                    .forEach(library -> take(one, library));
        }
    }

    private void take(PackageContents from, Loadable library) {
        packages.add(from.name());
        if (libraries.add(library)) {
            pending.add(library);
        }
    }
}
