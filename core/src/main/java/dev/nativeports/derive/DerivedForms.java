package dev.nativeports.derive;

import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.probe.Prober;
import dev.nativeports.source.apt.AptNames;
import dev.nativeports.source.conda.CondaClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the derived forms that could stand for a name which no registry has. It downloads nothing. */
public record DerivedForms(Prober prober, AptNames apt, CondaClient conda, Triplet target, Path baseDir) {
    private static final int MOST = 3;

    List<String> hints(String name) {
        List<String> hints = new ArrayList<>();
        List<String> modules =
                prober.inventory(new DraftPortfile(name, target).need(null)).pkgConfigNames();
        List<String> alike = alike(name, modules.stream(), "");
        (alike.isEmpty() ? Nearest.to(name, modules).stream() : alike.stream())
                .forEach(module -> hints.add(
                        "this machine has the module " + module + ": " + DerivedFrom.Kind.PKGCONFIG.element(module)));
        String stem = name.replaceFirst("^lib(?=.)", "").replaceFirst("(?<=.)-dev$", "");
        Stream<String> packages = target.isLinux() ? apt.all().stream() : Stream.empty();
        alike(stem, packages, "-dev")
                .forEach(found ->
                        hints.add("apt has the package " + found + ": " + DerivedFrom.Kind.APT.element(found)));
        Stream.of(name, "src/main/" + name)
                .filter(folder -> Files.isDirectory(baseDir.resolve(folder)))
                .forEach(folder ->
                        hints.add("for the code in " + folder + ": " + DerivedFrom.Kind.FOLDER.element(folder)));
        if (conda.program().isPresent()) {
            hints.add("if conda-forge has a package of that name: " + DerivedFrom.Kind.CONDA.element(name));
        }
        return hints;
    }

    /** The names with that ending that are the given one, but for "lib", punctuation and a version. */
    private static List<String> alike(String name, Stream<String> names, String ending) {
        Pattern form = Pattern.compile(Pattern.quote(LooseNames.bare(name)) + "([0-9]+[a-z]?)?");
        return names.filter(other -> other.endsWith(ending))
                .filter(other -> form.matcher(LooseNames.bare(other.substring(0, other.length() - ending.length())))
                        .matches())
                .sorted(Comparator.comparing(String::length))
                .limit(MOST)
                .toList();
    }
}
