package dev.nativeports.publish;

import dev.nativeports.process.Command;
import dev.nativeports.source.Sources;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A registry folder in its owner's hands, with real git. */
final class OwnedRegistry {
    final Workspace files;

    OwnedRegistry(Path folder) throws IOException {
        files = new Workspace(folder);
        files.cache = folder.resolveSibling("owner-cache");
        Files.createDirectories(folder.resolve("ports"));
    }

    RegistryFolder folder() {
        return files.wiring().registryFolder(files.folder);
    }

    Sources sources() {
        return files.wiring().parts().sources();
    }

    /** Writes a port's manifest, with {@code more} after its name, and records it. */
    OwnedRegistry release(String name, String more) throws IOException {
        files.write("ports/" + name + "/vcpkg.json", "{'name': '" + name + "', " + more + "}");
        record(new AddVersion.Options(true, false, false));
        return this;
    }

    void record(AddVersion.Options options) {
        new AddVersion(folder(), options, files.log).record(null);
    }

    String git(String... arguments) {
        List<String> command =
                new ArrayList<>(List.of("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"));
        command.addAll(List.of(arguments));
        return files.commands()
                .check(Command.of(command).in(files.folder), "run git")
                .out()
                .strip();
    }

    String commit() {
        git("init", "--quiet");
        git("add", "--all");
        git("commit", "--quiet", "--message=change");
        return git("rev-parse", "HEAD");
    }
}
