package dev.nativeports.source.build;

import dev.nativeports.net.Download;
import dev.nativeports.platform.Distribution;
import dev.nativeports.process.Command;
import dev.nativeports.process.Machine;
import dev.nativeports.source.Fetcher;
import dev.nativeports.source.SourcesCheck;
import dev.nativeports.source.apt.AptFetcher;
import dev.nativeports.store.CacheKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The distribution's source package of that name, which serves {@code port}. */
final class PackageCode implements SourceCode {

    private final String port;
    private final String name;
    private final AptFetcher fetcher;
    private final Machine machine;

    PackageCode(String port, String name, AptFetcher fetcher, Machine machine) {
        this.port = port;
        this.name = name;
        this.fetcher = fetcher;
        this.machine = machine;
    }

    @Override
    public Fetcher fetcher() {
        return fetcher;
    }

    @Override
    public String label() {
        return "apt source " + name;
    }

    @Override
    public Optional<String> version() {
        return fetcher.version(false);
    }

    /** It goes by its name and distribution, so that a binary cache can serve it with no call of apt. */
    @Override
    public CacheKey key(CacheKey base) {
        return base.with("source package", name + " of " + new Distribution(machine).name());
    }

    @Override
    public List<String> tools() {
        return List.of("dpkg-source");
    }

    @Override
    public Path unpack(List<Path> files, Path target, Consumer<Command> run) throws IOException {
        List<Download> names = fetcher.downloads();
        Path folder = Files.createDirectory(target.resolveSibling("package"));
        for (int i = 0; i < files.size(); i++) {
            String file = names.get(i).name();
            if (!file.matches("\\w[\\w.+~-]*")) {
                throw SourcesCheck.invalid(port)
                        .evidence("a file of the source package is '" + file + "', which is not a file name");
            }
            Files.copy(files.get(i), folder.resolve(file));
        }
        Command extract = Command.of(machine.program("dpkg-source"), "--no-copy", "--extract");
        run.accept(extract.and(List.of(names.get(0).name(), target.toString())).in(folder));
        return target;
    }
}
