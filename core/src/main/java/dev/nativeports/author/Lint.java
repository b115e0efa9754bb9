package dev.nativeports.author;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonExcerpts;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.template.Template;
import dev.nativeports.packaging.deb.DebianTemplates;
import dev.nativeports.port.Port;
import dev.nativeports.port.UsageExample;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.portfile.PortDeclarations;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.PortfileCheck;
import dev.nativeports.port.portfile.PortfileMerge;
import dev.nativeports.port.portfile.UsageSpec;
import dev.nativeports.publish.RegistryFolder;
import dev.nativeports.publish.StaleSources;
import dev.nativeports.registry.FolderRegistry;
import dev.nativeports.registry.PortFiles;
import dev.nativeports.source.Sources;
import dev.nativeports.source.SourcesCheck;
import dev.nativeports.store.Trees;
import dev.nativeports.usage.UsageFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds everything that can be found wrong with a port without installing it. Files are named by their path from {@code
 * baseDir}.
 */
public final class Lint {

    private final Path baseDir;
    private final AvailablePorts available;
    private final Sources sources;
    private final Function<Path, RegistryFolder> registries;

    public Lint(Path baseDir, AvailablePorts available, Sources sources, Function<Path, RegistryFolder> registries) {
        this.baseDir = baseDir;
        this.available = available;
        this.sources = sources;
        this.registries = registries;
    }

    /** The findings, each starting with its file and line. */
    public List<Message> check(Path folder) {
        Findings findings = new Findings();
        Optional<JsonValue> manifest = read(folder.resolve(Manifest.FILE_NAME), findings);
        Optional<JsonValue> portfile = read(folder.resolve(Portfile.FILE_NAME), findings);
        PortDeclarations port =
                PortDeclarations.of(folder, manifest.orElseGet(() -> JsonExcerpts.object("", Map.of())));
        manifest.ifPresent(top ->
                new ManifestCheck(shown(folder.resolve(Manifest.FILE_NAME)), top, port, available, findings).run());
        portfile.ifPresent(top -> {
            new PortfileCheck(top, port, findings).run();
            SourcesCheck.lint(sources, top, port, findings);
        });
        findings.passes(() -> templates(port, findings));
        portfile.ifPresent(top -> findings.passes(
                () -> example(folder.resolve(UsageSpec.TEMPLATE), JsonPaths.has(top, "bindings"), findings)));
        findings.passes(() -> Io.run("list " + folder, () -> PortFiles.list(folder)));
        Path registry = folder.resolve("../..").normalize();
        if (findings.messages().isEmpty() && folder.resolveSibling("").endsWith(FolderRegistry.PORTS)) {
            findings.passes(
                    () -> new StaleSources(registries.apply(registry)).check(String.valueOf(folder.getFileName())));
        }
        return findings.messages();
    }

    /** What may or may not be a mistake, and so fails nothing. */
    public List<Message> questions(Path folder) {
        return read(folder.resolve(Portfile.FILE_NAME), new Findings())
                .map(SourcesCheck::questions)
                .orElse(List.of());
    }

    /** The findings in the partial portfiles that a project lays over a port's own. */
    public List<Message> check(Port port, List<Path> parts) {
        Findings findings = new Findings();
        findings.passes(() -> {
            JsonValue top = PortfileMerge.of(port.portfile(), parts);
            PortDeclarations declared = PortDeclarations.of(
                    port.folder().path(), Json.tree(port.folder().path().resolve(Manifest.FILE_NAME)));
            Findings all = new Findings();
            new PortfileCheck(top, declared, all).run();
            SourcesCheck.lint(sources, top, declared, all);
            all.about(parts.stream().map(Path::toString).toList()).forEach(findings::add);
        });
        return findings.messages();
    }

    private Optional<JsonValue> read(Path file, Findings findings) {
        if (!Files.isRegularFile(file)) {
            findings.in(shown(file), "the file is missing")
                    .hint(Hint.goal("new"), " writes the files that a port lacks");
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            JsonValue top = Json.tree(in.readNBytes(Json.MAX_BYTES + 1), shown(file));
            return Optional.of(top).filter(value -> findings.passes(value::members));
        } catch (IOException e) {
            findings.add(PortException.io("read " + file, e));
        } catch (PortException e) {
            findings.add(e);
        }
        return Optional.empty();
    }

    private void templates(PortDeclarations port, Findings findings) {
        List<Template.Unknown> all = new ArrayList<>(UsageFiles.unknownVariables(port.folder(), port.dependencies()));
        all.addAll(DebianTemplates.unknownVariables(port.folder(), port.dependencies()));
        for (Template.Unknown unknown : all) {
            String file = shown(port.folder().resolve(unknown.source()));
            String hint = unknown.nearest() == null
                    ? "put a backslash before the braces to keep them as text"
                    : "did you mean {{" + unknown.nearest() + "}}?";
            findings.in(file, unknown.line(), "{{" + unknown.name() + "}} is not a variable")
                    .hint(hint);
        }
    }

    private void example(Path file, boolean bound, Findings findings) {
        if (!Files.isRegularFile(file)) {
            return;
        }
        String page = Template.read(shown(file), file).text();
        UsageExample.first(page, bound)
                .filter(example -> bound && !example.code().matches("(?s).*\\bvoid\\s+main\\s*[(].*"))
                .ifPresent(example -> findings.in(shown(file), example.line(), "the example has no main method")
                        .hint("test-port runs the first java block, so make it a whole class"));
    }

    private String shown(Path file) {
        return file.startsWith(baseDir) ? Trees.relative(baseDir, file) : file.toString();
    }
}
