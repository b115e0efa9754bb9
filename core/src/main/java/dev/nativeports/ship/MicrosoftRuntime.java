package dev.nativeports.ship;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.conda.CondaMicrosoftRuntime;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Microsoft's C++ and OpenMP libraries, such as MSVCP140.dll. They are not part of Windows, and a JVM loads the copy in its
 * own folder first, however old. Only a Visual Studio licence allows passing them on, and only unchanged.
 */
public final class MicrosoftRuntime {

    private final CondaMicrosoftRuntime packages;

    public MicrosoftRuntime(CondaMicrosoftRuntime packages) {
        this.packages = packages;
    }

    /** The files, with the DLLs that they ask for. A DLL beside the file that asks comes before conda's. */
    PortableFiles addTo(PortableFiles files, Triplet target) {
        Map<String, Path> users = new TreeMap<>(files.libraries());
        users.putAll(files.plugins());
        String toolset = toolset(users.values()).orElse("0");
        Map<String, Path> libraries = new LinkedHashMap<>();
        Map<String, List<String>> needs = new HashMap<>(files.needs());
        users.forEach((user, file) -> {
            List<String> asked = new ArrayList<>(needs.getOrDefault(user, List.of()));
            for (String dll : imports(file)) {
                Optional.of(file.resolveSibling(dll))
                        .filter(Files::isRegularFile)
                        .or(() -> packages.install(target, toolset)
                                .map(folder -> folder.resolve(dll))
                                .filter(Files::isRegularFile))
                        .ifPresent(found -> {
                            libraries.putIfAbsent(dll, found);
                            asked.add(dll);
                        });
            }
            needs.put(user, asked);
        });
        libraries.putAll(files.libraries());
        return new PortableFiles(libraries, files.plugins(), files.data(), needs, files.missing());
    }

    /** What the machine must have for these files of a jar, as the end of a sentence. Empty if nothing. */
    static Optional<String> leftToTheMachine(Collection<Path> files, Triplet target) {
        List<Path> users = target.isWindows()
                ? files.stream().filter(file -> !imports(file).isEmpty()).toList()
                : List.of();
        if (users.isEmpty()) {
            return Optional.empty();
        }
        List<String> dlls = users.stream()
                .flatMap(file -> imports(file).stream())
                .distinct()
                .sorted()
                .toList();
        String version = toolset(users)
                .map(oldest -> ", version " + oldest + " or newer")
                .orElse("");
        return Optional.of(String.join(", ", dlls).toUpperCase(Locale.ROOT).replace(".DLL", ".dll")
                + " of Microsoft's Visual C++ Redistributable" + version);
    }

    static Message warning(String port, String needed, ShipPolicy policy) {
        List<Hint> options = new ArrayList<>();
        if (!policy.portable()) {
            options.add(Hint.option("portable"));
        }
        if (!policy.bundle().contains(port)) {
            options.add(Hint.option("bundle", port));
        }
        return Message.of(
                port + " needs " + needed
                        + " on the machine that runs it. It is not part of Windows, and a JDK that has an"
                        + " older copy in its bin folder loads that one, which can crash",
                options.isEmpty()
                        ? ""
                        : Message.of(
                                ". If a Visual Studio licence lets you pass it on, carry it with ",
                                Message.join(" ", options)));
    }

    /** Microsoft's rule is that the library is at least as new as the compiler of each of its users. */
    private static Optional<String> toolset(Collection<Path> files) {
        return files.stream()
                .filter(file -> !imports(file).isEmpty())
                .flatMap(file -> Binaries.microsoftToolset(file).stream())
                .max(LibraryVersions::compare);
    }

    private static List<String> imports(Path file) {
        return Binaries.read(file).needed().stream()
                .filter(RuntimeLibraries.MICROSOFT_CXX::has)
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
    }
}
