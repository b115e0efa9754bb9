package dev.nativeports.packaging.spec;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.debian.DebianVersion;
import dev.nativeports.format.template.Template;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The software that a group of packages is made from: a port, the project, or all ports of a private prefix.
 *
 * @param revision that of its packaging, unless the settings have one
 * @param processor as a triplet names it; absent when it has no native code
 * @param values the placeholders of its templates, its description and licence among them
 * @param templates by file name, the Debian templates that it supplies
 * @param distributed by package manager, the name of the distribution's own development package
 * @param patched the version of its packages if it has patches or other fixes; whatever uses them then asks for the revision too
 */
public record PackageSubject(
        String name,
        String version,
        int revision,
        @Nullable String processor,
        Map<String, String> values,
        Map<String, Template> templates,
        Map<String, String> distributed,
        @Nullable DebianVersion patched) {
    private static final Set<String> PROCESSORS = Set.of("x64", "arm64", "ppc64le");

    public PackageSubject asPatched(DebianVersion above) {
        return new PackageSubject(name, version, revision, processor, values, templates, distributed, above);
    }

    /** The version of its packages, without the revision. */
    public DebianVersion packageVersion() {
        return patched == null ? new DebianVersion(0, DebianNames.upstreamVersion(version)) : patched;
    }

    /** What the files themselves were compiled for. */
    public static @Nullable String processorOf(String owner, Collection<Path> payload) {
        Map<String, String> found = new LinkedHashMap<>();
        for (Path file : payload) {
            Binary binary = Binaries.read(file);
            String processor = binary.architecture();
            if (binary.format() != Binary.Format.ELF || !PROCESSORS.contains(processor)) {
                throw new PortException(ErrorKind.PACKAGING_FAILED, owner + " cannot go into a package for Linux")
                        .evidence(file.getFileName() + " is " + binary.format() + " for " + processor)
                        .hint("build for x64, arm64 or ppc64le Linux");
            }
            found.putIfAbsent(processor, file.getFileName() + " is for " + processor);
        }
        if (found.size() > 1) {
            throw new PortException(ErrorKind.PACKAGING_FAILED, owner + " mixes architectures")
                    .evidence(found.values())
                    .hint("run ", Hint.Term.CLEAN_COMMAND, ", and build for one triplet");
        }
        return found.keySet().stream().findFirst().orElse(null);
    }

    public String value(String name) {
        return values.getOrDefault(name, "");
    }

    /** One short line that says what a package of it is. */
    public String summary(String kind) {
        return kind + (value("name").length() > 40 ? "" : " of " + value("name"));
    }

    /** Its own words and then {@code contents}, in lines that fit a terminal. */
    public String description(String contents) {
        return (value("description") + "\n\n" + contents)
                .strip()
                .lines()
                .map(line ->
                        oneLine(line).replaceAll("(.{1,78})(?: |$)", "$1\n").strip())
                .collect(Collectors.joining("\n"));
    }

    public static String oneLine(String text) {
        return text.replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
    }
}
