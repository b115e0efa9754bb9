package dev.nativeports.packaging.deb;

import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.template.Template;
import dev.nativeports.library.PortVariables;
import dev.nativeports.packaging.spec.PackageSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The control, changelog and copyright that a port or a project may supply in place of the derived ones. */
public final class DebianTemplates {
    /** The folder of a port that holds its templates. */
    public static final String FOLDER = "debian";

    private static final List<String> FILES = List.of("control", "changelog", "copyright");
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss Z", Locale.US)
            .withZone(ZoneOffset.UTC);

    private DebianTemplates() {}

    /** The templates in a folder, by file name. {@code label} names the folder in messages. */
    public static Map<String, Template> read(String label, Path folder) {
        Map<String, Template> templates = new LinkedHashMap<>();
        for (String name : FILES) {
            if (Files.isRegularFile(folder.resolve(name))) {
                templates.put(name, Template.read(label + "/" + name, folder.resolve(name)));
            }
        }
        return templates;
    }

    /** The placeholders in a port's Debian templates that name no variable, given its direct dependencies. */
    public static List<Template.Unknown> unknownVariables(Path portFolder, Collection<String> dependencies) {
        Set<String> names = new TreeSet<>(PortVariables.names(dependencies));
        PackageSettings any = new PackageSettings("Any <any@example.org>", null, Instant.EPOCH, null);
        names.addAll(variables("", 1, DebianArchitecture.ALL, any).keySet());
        return read(FOLDER, portFolder.resolve(FOLDER)).values().stream()
                .flatMap(template -> template.unknown(names).stream())
                .toList();
    }

    /** The version's variables, and those that only Debian templates have. The settings' revision beats this one. */
    static Map<String, String> variables(
            String version, int revision, DebianArchitecture architecture, PackageSettings settings) {
        Map<String, String> values = new TreeMap<>(PortVariables.versions("", version));
        values.put("upstreamVersion", DebianNames.upstreamVersion(version));
        values.put("revision", Objects.requireNonNullElse(settings.revision(), Integer.toString(revision)));
        values.put("architecture", architecture.name());
        values.put("multiarch", architecture.multiarch());
        values.put("maintainer", settings.maintainer());
        values.put("timestamp", DATE.format(settings.timestamp()));
        return values;
    }
}
