package dev.nativeports.usage;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Syntax;
import dev.nativeports.format.template.Template;
import dev.nativeports.library.DisabledPort;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.port.portfile.UsageSpec;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that answer {@code find_package}. Those of one kind have the same text under every spelling of the name,
 * since a case-insensitive file system keeps only one of them.
 */
final class CmakePackage {
    private static final Template MODULE = Template.resource(CmakePackage.class, "find-module.cmake");
    private static final Template UPSTREAM = Template.resource(CmakePackage.class, "upstream.cmake");
    private static final Template VERSION = Template.resource(CmakePackage.class, "config-version.cmake");
    private static final String ANY_VERSION = """
            # The config file refuses, with the reason. Refusing here would send CMake on to another copy.
            set(PACKAGE_VERSION_COMPATIBLE TRUE)
            set(PACKAGE_VERSION_EXACT TRUE)
            """;

    private CmakePackage() {}

    /** The files of a port that is there. {@code extra} is its own CMake code. */
    static Map<String, String> found(
            InstalledPort port, NativeNames names, @Nullable UpstreamPackage upstream, String extra, Syntax syntax) {
        String version =
                CmakeText.quote(Objects.requireNonNullElse(port.library().version(), ""));
        String config = "include(\"${CMAKE_CURRENT_LIST_DIR}/ports/" + port.name() + ".cmake\")\n"
                + (upstream == null ? "" : loading(port, upstream)) + setFound(names, "TRUE")
                + (extra.isBlank() ? "" : "\n" + extra.strip() + "\n")
                + "_nativeports_check_components(" + port.name() + " " + CmakeText.list(names.packages().stream()) + " "
                + CmakeText.list(parts(port)) + ")\n";
        String reason = "To get another version, change the request for " + port.name() + " in "
                + syntax.term(Hint.Term.BUILD_FILE) + ".";
        String module = module(names, CmakeText.path(port.library().prefix()), version, reason);
        Map<String, String> files = files(names, config, VERSION.render(Map.of("version", version)), module);
        if (upstream != null) {
            files.put("cmake/Find" + upstream.name() + ".cmake", CmakeText.GENERATED + module);
        }
        return files;
    }

    private static String loading(InstalledPort port, UpstreamPackage upstream) {
        return UPSTREAM.render(Map.of(
                "port", port.name(),
                "name", upstream.name(),
                "folder", CmakeText.quote(CmakeText.folder(upstream.config())),
                "config", CmakeText.quote(CmakeText.path(upstream.config()))));
    }

    /** The names of the components that need no word from CMake code, in lower case. */
    private static Stream<String> parts(InstalledPort port) {
        return Stream.of(
                        port.library().libraries().stream().map(LibraryFile::name),
                        port.need().port().features().stream(),
                        UsageSpec.of(port.need().portfile()).cmakeComponents().stream())
                .flatMap(names -> names)
                .map(name -> name.toLowerCase(Locale.ROOT))
                .distinct();
    }

    static Map<String, String> disabled(DisabledPort port, NativeNames names) {
        String reason = "nativeports disabled " + names.port() + ": " + port.reason();
        String config = setFound(names, "FALSE")
                + "set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)\n"
                + "set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE " + CmakeText.quote(reason) + ")\n";
        return files(names, config, ANY_VERSION, module(names, "", "\"\"", reason));
    }

    private static String module(NativeNames names, String place, String version, String reason) {
        // The reason passes through macros, which would expand and split it.
        String plain = reason.replaceAll("[;\\\\\"\\[\\]]|[$](?=\\w*[{])", " ");
        return setFound(names, "FALSE")
                + MODULE.render(Map.of(
                        "place",
                        CmakeText.quote(place),
                        "version",
                        version,
                        "reason",
                        CmakeText.quote(plain),
                        "port",
                        names.port()));
    }

    private static String setFound(NativeNames names, String value) {
        return names.packages().stream()
                .map(name -> "set(" + name + "_FOUND " + value + ")\n")
                .collect(Collectors.joining());
    }

    private static Map<String, String> files(NativeNames names, String config, String version, String module) {
        Map<String, String> files = new TreeMap<>();
        for (String name : names.configs()) {
            files.put("cmake/" + name + "-config.cmake", CmakeText.GENERATED + config);
            files.put("cmake/" + name + "-config-version.cmake", CmakeText.GENERATED + version);
        }
        names.packages().forEach(name -> files.put("cmake/Find" + name + ".cmake", CmakeText.GENERATED + module));
        return files;
    }
}
