package dev.nativeports.derive.start;

import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.LibraryOrigin;
import dev.nativeports.derive.input.SourceEntries;
import dev.nativeports.derive.install.InstallProvenance;
import dev.nativeports.platform.UserPaths;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.process.Machine;
import dev.nativeports.source.build.BuildEntry;
import dev.nativeports.source.build.BuildFiles;
import dev.nativeports.source.build.BuildSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Derives from source code in the project, which is built with its own build file or, with none, file by file. */
public final class FolderStartingPoint implements StartingPoint {
    private static final Pattern INSTALL_RULE = Pattern.compile("(?m)^install\\s*+:");

    private final Path baseDir;
    private final TrialInstaller installer;
    private final Machine machine;

    public FolderStartingPoint(Path baseDir, TrialInstaller installer, Machine machine) {
        this.baseDir = baseDir;
        this.installer = installer;
        this.machine = machine;
    }

    @Override
    public String kind() {
        return DerivedFrom.Kind.FOLDER.id();
    }

    @Override
    public DerivationInput prepare(String path, DerivationInput asked) {
        Path folder = UserPaths.resolve(baseDir, path);
        BuildEntry entry = entry(folder, asked);
        return asked.with(origin(
                folder, entry, installer.install(asked, BuildSource.KIND, entry).prefix()));
    }

    @Override
    public DerivationInput preview(String path, DerivationInput asked) {
        Path folder = UserPaths.resolve(baseDir, path);
        return asked.with(origin(folder, entry(folder, asked), null));
    }

    private BuildEntry entry(Path folder, DerivationInput asked) {
        Optional<Map.Entry<String, String>> buildFile = BuildFiles.SYSTEMS.stream()
                .filter(file -> machine.isFile(folder.resolve(file.getKey())))
                .findFirst();
        if (buildFile.isEmpty()) {
            // The library and its bindings must see the same structs.
            List<String> options = asked.explicit().definitions().stream()
                    .map(definition -> "-D" + definition)
                    .toList();
            return BuildEntry.ofFolder(folder.toString(), "plain", options, List.of());
        }
        String system = buildFile.get().getValue();
        boolean onlyBuilds = system.equals("make")
                && !installsWhereTold(folder.resolve(buildFile.get().getKey()));
        return BuildEntry.ofFolder(folder.toString(), system, List.of(), onlyBuilds ? List.of("") : List.of());
    }

    private LibraryOrigin origin(Path folder, BuildEntry entry, @Nullable Path prefix) {
        return new LibraryOrigin(
                prefix,
                List.of(),
                SourceEntries.of(BuildSource.KIND, entry),
                BuildFiles.version(folder, machine).orElse(null),
                InstallProvenance.licenceIn(machine, folder).orElse(null),
                null);
    }

    /** A rule that takes no prefix would write into the system. */
    private boolean installsWhereTold(Path makefile) {
        String text = machine.text(makefile);
        return INSTALL_RULE.matcher(text).find() && text.matches("(?is).*[$][({]prefix[)}].*");
    }
}
