package dev.nativeports.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.template.PlaceTemplate;
import dev.nativeports.platform.Target;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.ProbeSpec;
import dev.nativeports.port.portfile.UsageSpec;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the marked tables of docs/reference/ports.md equal to the built-in ports. {@code -Dnativeports.rewrite} writes them anew. */
class PortReferenceTest {
    private static final Path PAGE = Path.of("../docs/reference/ports.md");

    private List<PortListing> ports;

    @BeforeEach
    void readPorts(@TempDir Path folder) throws IOException {
        OwnedRegistry owner = new OwnedRegistry(folder.resolve("owner"));
        PortListing.Reader reader = new PortListing.Reader(owner.sources(), owner.files.log);
        ports = Trees.children(Fixtures.PORTS).stream()
                .map(port -> reader.read(port, List.of()))
                .sorted(Comparator.comparing(PortListing::name))
                .toList();
    }

    @Test
    void theTablesAreWhatThePortsSay() throws IOException {
        String page = Files.readString(PAGE);
        for (Map.Entry<String, String> table : tables().entrySet()) {
            String marker = "<!-- generated: " + table.getKey() + " -->\n";
            assertThat(page).containsOnlyOnce(marker);
            int start = page.indexOf(marker) + marker.length();
            page = page.substring(0, start) + "\n" + table.getValue() + "\n"
                    + page.substring(page.indexOf("<!-- end -->", start));
        }
        if (Boolean.getBoolean("nativeports.rewrite")) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE))
                .as("rewrite it with -Dtest=PortReferenceTest -Dnativeports.rewrite")
                .isEqualTo(page);
    }

    @Test
    void everyPortHasAnExample() {
        assertThat(ports)
                .isNotEmpty()
                .allSatisfy(port -> assertThat(port.example()).as(port.name()).isPresent());
    }

    private Map<String, String> tables() {
        return Map.of(
                "ports",
                table(List.of("Library", "Oldest", "Needs", "Licence"), this::about)
                        .replaceAll("(?m)^[|] (`(.*?)`)", "| [$1](../../ports/$2/usage)"),
                "targets",
                table(
                        Stream.of(Target.values()).map(Target::id).toList(),
                        port -> port.platforms().stream()
                                .map(one -> !one.supported()
                                        ? "–"
                                        : one.kinds().isEmpty() ? "system" : String.join(", ", one.kinds()))
                                .toList()),
                "features",
                table(
                        List.of("Features"),
                        port -> List.of(port.features().stream()
                                .map(feature -> "`" + feature.getKey() + "`: "
                                        + feature.getValue().description())
                                .collect(Collectors.joining("<br>")))),
                "facts",
                table(
                        List.of("Definitions", "Facts", "Capabilities"),
                        port -> List.of(
                                spans(probe(port).definitions()),
                                spans(probe(port).facts().keySet()),
                                spans(probe(port).capabilities().keySet()))),
                "variables",
                table(List.of("Prefix", "Version pin", "Searched"), port -> variables(probe(port))),
                "names",
                table(List.of("CMake packages", "Targets", "Switches", "pkg-config"), this::names));
    }

    private List<String> about(PortListing port) {
        Portfile portfile = Objects.requireNonNull(port.portfile());
        return List.of(
                port.manifest().core().description(),
                Objects.requireNonNullElse(portfile.minimum(), ""),
                spans(port.needs()),
                portfile.eula() == null
                        ? String.valueOf(port.manifest().license())
                        : "EULA `" + portfile.eula().id() + "`");
    }

    private static List<String> variables(ProbeSpec probe) {
        ProbeSpec.Variables own = probe.variables();
        List<String> searched = probe.places().stream()
                .flatMap(place -> new PlaceTemplate(place).anchor().stream())
                .filter(PlaceTemplate.Anchor::variable)
                .map(PlaceTemplate.Anchor::name)
                .distinct()
                .toList();
        return List.of(own == null ? "" : spans(own.root()), own == null ? "" : spans(own.version()), spans(searched));
    }

    private List<String> names(PortListing port) {
        UsageSpec usage = UsageSpec.of(port.portfile());
        List<String> modules = usage.pkgConfigNames(port.name(), probe(port));
        return List.of(
                spans(usage.cmakeNames()),
                spans(usage.cmakeTargets().keySet()),
                spans(usage.cmakeSwitches()),
                spans(modules.subList(1, modules.size())));
    }

    /** A row for each port that has something in one of the columns. */
    private String table(List<String> columns, Function<PortListing, List<String>> cells) {
        List<String> lines = new ArrayList<>(List.of(row("Port", columns), "|---".repeat(columns.size() + 1) + "|\n"));
        ports.stream()
                .filter(port -> !String.join("", cells.apply(port)).isEmpty())
                .forEach(port -> lines.add(row("`" + port.name() + "`", cells.apply(port))));
        return String.join("", lines);
    }

    private static String row(String first, List<String> cells) {
        return Stream.concat(Stream.of(first), cells.stream())
                .map(cell ->
                        cell.isEmpty() ? " " : " " + cell.replace("|", "\\|").replace('\n', ' ') + " ")
                .collect(Collectors.joining("|", "|", "|\n"));
    }

    private static String spans(Collection<String> values) {
        return values.stream().map(value -> "`" + value + "`").collect(Collectors.joining(", "));
    }

    private static ProbeSpec probe(PortListing port) {
        return Objects.requireNonNull(port.portfile()).probe();
    }
}
