package dev.nativeports.author;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.LibraryOrigin;
import dev.nativeports.derive.input.SourceEntries;
import dev.nativeports.derive.install.InstallProvenance;
import dev.nativeports.derive.start.TrialInstaller;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.source.SourceEntry;
import dev.nativeports.source.build.BuildEntry;
import dev.nativeports.source.build.BuildFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out how unpacked code is built, and installs it into the cache so that the result can be studied. */
public final class TrialBuilds {
    private static final Pattern VERSION = Pattern.compile("(?:^|[-_:v])([0-9]+(?:[.][0-9]+)+)");

    private final TrialInstaller installer;
    private final Machine machine;
    private final Log log;

    public TrialBuilds(TrialInstaller installer, Machine machine, Log log) {
        this.installer = installer;
        this.machine = machine;
        this.log = log;
    }

    /**
     * Code that was fetched for a look.
     *
     * @param what names it in an error
     * @param names those that may hold its version, the best first
     * @param archive the file that its entries pin, which then need not be downloaded again
     */
    record Code(
            String what,
            Path top,
            List<String> names,
            @Nullable Path archive) {}

    /** The ways to build, those of the top folder first. {@code entry} takes a build system and a subfolder. */
    static List<BuildEntry> ways(Path top, BiFunction<String, @Nullable String, BuildEntry> entry) {
        Map<String, BuildEntry> builds = new LinkedHashMap<>();
        for (String subfolder : List.of("", "build/cmake", "cmake", "build/meson", "src", "source", "lib")) {
            for (Map.Entry<String, String> file : BuildFiles.SYSTEMS) {
                if (Files.isRegularFile(top.resolve(subfolder).resolve(file.getKey()))) {
                    builds.putIfAbsent(
                            file.getValue(), entry.apply(file.getValue(), subfolder.isEmpty() ? null : subfolder));
                }
            }
        }
        return List.copyOf(builds.values());
    }

    static PortException noBuildFile(String what) {
        return new PortException(ErrorKind.BAD_ARCHIVE, what)
                .evidence("looked for "
                        + String.join(
                                ", ",
                                BuildFiles.SYSTEMS.stream()
                                        .map(Map.Entry::getKey)
                                        .toList()))
                .hint("install the library by hand, and start from there with ", Hint.option("prefix", "FOLDER"));
    }

    /** Installs by the first entry that works. */
    LibraryOrigin install(DerivationInput input, SourceKind source, List<? extends SourceEntry> entries, Code code) {
        PortException all =
                new PortException(ErrorKind.TOOL_FAILED, "could not install " + input.name() + " from " + code.what());
        for (SourceEntry entry : entries) {
            if (code.archive() != null) {
                installer.adopt(input, source, entry, code.archive());
            }
            String label = entry instanceof BuildEntry build ? "building with " + build.system() : "unpacking";
            log.info(input.name() + ": " + label);
            try {
                return origin(installer.install(input, source, entry).prefix(), SourceEntries.of(source, entry), code);
            } catch (PortException e) {
                if (e.kind() == ErrorKind.IO) {
                    throw e;
                }
                all.evidence(label + ": ", e.message());
            }
        }
        throw all.hint("pass what the build needs with ", Hint.option("buildOptions", "OPTION,OPTION"));
    }

    private LibraryOrigin origin(Path prefix, SourceEntries sources, Code code) {
        String version = code.names().stream()
                .flatMap(name -> VERSION.matcher(name).results())
                .map(found -> found.group(1))
                .findFirst()
                .or(() -> BuildFiles.version(code.top(), machine))
                .orElse(null);
        return new LibraryOrigin(
                prefix,
                List.of(),
                sources,
                version,
                InstallProvenance.licenceIn(machine, code.top()).orElse(null),
                null);
    }
}
