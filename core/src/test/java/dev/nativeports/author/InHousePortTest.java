package dev.nativeports.author;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.Engine;
import dev.nativeports.api.NewPortOptions;
import dev.nativeports.api.PublishOptions;
import dev.nativeports.api.RegistrySetting;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.EngineProject;
import dev.nativeports.testing.FolderNetwork;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/tasks/in-house-port.md, with that page's files. */
@NotQuick("it needs git, CMake and development packages")
class InHousePortTest {
    private static final Pattern FILE = Pattern.compile("(?ms)^`([\\w./-]+)`:\n\n(`{3,})\\w+\n(.*?)^\\2$");
    private static final String PORT = "ports/acme-ledger/";
    private static final String ACME = FolderNetwork.address("acme");

    @TempDir
    Path folder;

    @Test
    void thePortIsWrittenTestedPublishedAndSharedWithoutBeingRedistributable() throws IOException {
        Map<String, String> files = new TreeMap<>();
        FILE.matcher(Files.readString(Path.of("../docs/tasks/in-house-port.md")))
                .results()
                .forEach(block -> files.put(block.group(1), block.group(3)));
        FolderNetwork network = new FolderNetwork(folder);
        EngineProject library = new EngineProject(folder.resolve("ledger"), network);
        for (String name : files.keySet()) {
            if (!name.startsWith(PORT)) {
                library.write(name, files.get(name));
            }
        }
        String commit = library.commit();
        library.git("tag", "--message=release", "v1.2.0");
        String url = library.folder.toUri().toString();

        EngineProject registry = new EngineProject(folder.resolve("registry"), network);
        registry.options.sources(List.of("system", "build"));
        registry.write(PORT + "vcpkg.json", files.get(PORT + "vcpkg.json"));
        registry.run(engine -> engine.newPort(new NewPortOptions(
                "acme-ledger",
                null,
                null,
                List.of(),
                List.of(),
                List.of(),
                null,
                null,
                List.of(),
                null,
                null,
                null,
                url,
                "v1.2.0",
                null,
                List.of(),
                false)));
        assertThat(registry.read(PORT + "portfile.json"))
                .contains(commit, "cmake", "LEDGER_VERSION")
                .doesNotContain("\"redistributable\": true");

        registry.write(PORT + "usage", files.get(PORT + "usage"));
        registry.write(
                PORT + "portfile.json",
                files.get(PORT + "portfile.json")
                        .replace("https://git.example.com/acme/ledger.git", url)
                        .replaceFirst("[0-9a-f]{40}", commit));
        assertThat(registry.run(engine -> {
                    engine.lint("acme-ledger[store]");
                    engine.testPort("acme-ledger[store]");
                }))
                .contains("from build: passed: 1.2.0");
        registry.record();
        registry.run(engine ->
                engine.publish(new PublishOptions(registry.folder, "com.acme:ports:1", ACME, null, false, false, "1")));

        EngineProject server = user("server", network);
        server.options.cache(registry.folder + "-cache").binaryCachePush(true);
        assertThat(bind(server))
                .containsPattern(
                        "acme-ledger [(]packages[)] is not pushed: acme-ledger is not redistributable.*shareLibraries")
                .containsPattern("acme-ledger [(]bindings[)] is not pushed: .*shareBindings");
        server.options.shareLibraries(List.of("acme-*"));
        assertThat(bind(server))
                .contains("pushed acme-ledger (packages)", "pushed acme-ledger (bindings)")
                .doesNotContain("is not pushed");

        Trees.delete(library.folder);
        EngineProject developer = user("developer", network);
        assertThat(bind(developer))
                .contains("restored acme-ledger (packages)", "restored acme-ledger (bindings)")
                .doesNotContain("building");
        assertThat(Trees.files(developer.folder.resolve("classes")))
                .anyMatch(file -> file.toString().contains("libledger"));
        network.offline = true;
        assertThat(developer.run(Engine::install))
                .containsPattern("the binary cache acme is not used, because .* is offline");
    }

    private EngineProject user(String name, FolderNetwork network) throws IOException {
        EngineProject project = new EngineProject(folder.resolve(name), network).ports("acme-ledger[store]");
        project.options
                .sources(List.of("system", "build"))
                .registries(List.of(new RegistrySetting(
                        null, null, ACME, null, null, "com.acme:ports:1", List.of("acme-*"), List.of())))
                .bundle(List.of("acme-ledger"))
                .binaryCache(ACME);
        return project;
    }

    private static String bind(EngineProject project) {
        return project.run(engine -> engine.bind(project.folder.resolve("classes")));
    }
}
