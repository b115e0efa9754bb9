package dev.nativeports.derive;

import dev.nativeports.api.Message;
import dev.nativeports.api.Nearest;
import dev.nativeports.derive.draft.DraftPortfile;
import dev.nativeports.derive.install.FuzzyNames;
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

/** Suggests requests such as {@code apt:libfoo-dev} for a name that no registry has. It downloads nothing. */
public final class RequestSuggestions {
    private static final int MOST = 3;

    private final Prober prober;
    private final AptNames apt;
    private final CondaClient conda;
    private final Triplet target;
    private final Path baseDir;

    public RequestSuggestions(Prober prober, AptNames apt, CondaClient conda, Triplet target, Path baseDir) {
        this.prober = prober;
        this.apt = apt;
        this.conda = conda;
        this.target = target;
        this.baseDir = baseDir;
    }

    List<Message> hints(String name) {
        List<Message> hints = new ArrayList<>();
        List<String> modules =
                prober.inventory(new DraftPortfile(name, target).need(null)).pkgConfigNames();
        List<String> alike = alike(name, modules.stream(), "");
        (alike.isEmpty() ? Nearest.to(name, modules).stream() : alike.stream())
                .forEach(module -> hints.add(Message.of(
                        "this machine has the module " + module + ": ", DerivedFrom.Kind.PKGCONFIG.request(module))));
        String stem = name.replaceFirst("^lib(?=.)", "").replaceFirst("(?<=.)-dev$", "");
        Stream<String> packages = target.isLinux() ? apt.all().stream() : Stream.empty();
        alike(stem, packages, "-dev")
                .forEach(found -> hints.add(
                        Message.of("apt has the package " + found + ": ", DerivedFrom.Kind.APT.request(found))));
        Stream.of(name, "src/main/" + name)
                .filter(folder -> Files.isDirectory(baseDir.resolve(folder)))
                .forEach(folder -> hints.add(
                        Message.of("for the code in " + folder + ": ", DerivedFrom.Kind.FOLDER.request(folder))));
        if (conda.canDownload()) {
            hints.add(Message.of("if conda-forge has a package of that name: ", DerivedFrom.Kind.CONDA.request(name)));
        }
        return hints;
    }

    /** The names with that ending that are the given one, but for "lib", punctuation and a version. */
    private static List<String> alike(String name, Stream<String> names, String ending) {
        Pattern form = Pattern.compile(Pattern.quote(FuzzyNames.bare(name)) + "([0-9]+[a-z]?)?");
        return names.filter(other -> other.endsWith(ending))
                .filter(other -> form.matcher(FuzzyNames.bare(other.substring(0, other.length() - ending.length())))
                        .matches())
                .sorted(Comparator.comparing(String::length))
                .limit(MOST)
                .toList();
    }
}
