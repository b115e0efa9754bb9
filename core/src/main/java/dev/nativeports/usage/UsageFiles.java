package dev.nativeports.usage;

import dev.nativeports.api.Syntax;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.template.Template;
import dev.nativeports.library.DisabledPort;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.UsageSpec;
import dev.nativeports.process.Machine;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Renders what people and native builds need in order to use the ports: a page each, CMake files and pkg-config files. */
public final class UsageFiles {

    /** The first line of each file that is made. */
    public static final String HEADING = CmakeText.GENERATED;

    /** The script that sets a shell up. */
    public static final String SCRIPT = "env.sh";

    /** CMake code of a port's own, which {@code find_package} runs last. */
    private static final String CMAKE_EXTRA = "usage.cmake";

    private final Machine machine;
    private final JavaNames java;
    private final Syntax syntax;

    public UsageFiles(Machine machine, JavaNames java, Syntax syntax) {
        this.machine = machine;
        this.java = java;
        this.syntax = syntax;
    }

    /** The placeholders in a port's {@code usage} template that name no variable, given its direct dependencies. */
    public static List<Template.Unknown> unknownVariables(Path portFolder, Collection<String> dependencies) {
        Path file = portFolder.resolve(UsageSpec.TEMPLATE);
        return Files.isRegularFile(file)
                ? Template.read(UsageSpec.TEMPLATE, file).unknown(UsagePage.variableNames(dependencies))
                : List.of();
    }

    /** The text of each file, by its path below {@code outputDir}. The ports are those of one triplet. */
    public Map<String, String> render(List<InstalledPort> ports, List<DisabledPort> disabled, Path outputDir) {
        Map<String, String> files = forBuilds(ports, disabled, port -> UpstreamPackage.of(port, machine), outputDir);
        files.putAll(new BuildEnvironment(ports, outputDir).files());
        for (InstalledPort installed : ports) {
            Port port = installed.need().port();
            NativeNames names = NativeNames.of(port.name(), installed.need().portfile());
            files.put(
                    page(port),
                    new UsagePage(installed, names, java, outputDir).render(read(port, UsageSpec.TEMPLATE)));
        }
        disabled.forEach(missing -> files.put(page(missing.port()), UsagePage.disabled(missing)));
        return files;
    }

    /** Only the files in {@code cmake} and {@code pkgconfig}. The ports' files need not exist. */
    public Map<String, String> forBuilds(
            List<InstalledPort> ports,
            List<DisabledPort> disabled,
            Function<InstalledPort, Optional<UpstreamPackage>> upstreams,
            Path outputDir) {
        Map<String, String> files = new TreeMap<>();
        CmakeProjectInclude include = new CmakeProjectInclude();
        for (InstalledPort installed : ports) {
            Port port = installed.need().port();
            NativeNames names = NativeNames.of(port.name(), installed.need().portfile());
            UpstreamPackage upstream = upstreams.apply(installed).orElse(null);
            files.putAll(new CmakeDefinitions(installed, names, upstream, outputDir).files());
            files.putAll(CmakePackage.found(
                    installed,
                    names,
                    upstream,
                    read(port, CMAKE_EXTRA).map(Template::text).orElse(""),
                    syntax));
            files.putAll(PkgConfigFile.files(installed, names));
            include.found(names);
        }
        for (DisabledPort missing : disabled) {
            Port port = missing.port();
            Optional<Portfile> portfile = file(port, Portfile.FILE_NAME).map(file -> Json.read(file, Portfile.class));
            NativeNames names = NativeNames.of(port.name(), portfile.orElse(null));
            files.putAll(CmakePackage.disabled(missing, names));
            include.disabled(names, missing.reason());
        }
        files.put("cmake/nativeports.cmake", include.render());
        files.put("cmake/" + CmakeProjectInclude.SUPPORT, CmakeProjectInclude.support());
        return files;
    }

    private static String page(Port port) {
        return "usage/" + port.name() + ".md";
    }

    private Optional<Template> read(Port port, String name) {
        return file(port, name).map(file -> Template.read(port.name() + "/" + name, file));
    }

    private Optional<Path> file(Port port, String name) {
        Path file = port.folder().path().resolve(name);
        // A port inside an archive changes only with the archive, which its registry watches.
        boolean onDisk = file.getFileSystem().equals(FileSystems.getDefault());
        return Optional.of(file).filter(onDisk ? machine::isFile : Files::isRegularFile);
    }
}
