package dev.nativeports.source.build;

import dev.nativeports.api.PortException;
import dev.nativeports.net.Download;
import dev.nativeports.port.Port;
import dev.nativeports.process.Command;
import dev.nativeports.source.Fetcher;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A folder on this machine, which is built in a copy so that nothing is written into it. */
record FolderCode(Port port, SourceFolder folder) implements SourceCode, Fetcher {
    private static final int SHOWN_LINES = 20;
    private static final Pattern ERROR =
            Pattern.compile("(?i)(^|[\\s:])error[\\s:]|undefined (reference|symbol)|[*]{3}");
    private static final Pattern POSITION = Pattern.compile("(?<![^\\s(])[\\w.][\\w./+-]*+(?=:[0-9])");

    @Override
    public String label() {
        return folder.root().toString();
    }

    @Override
    public Optional<String> version() {
        return Optional.of(port.version().text());
    }

    @Override
    public Fetcher fetcher() {
        return this;
    }

    @Override
    public CacheKey key(CacheKey base) {
        return base.with("source code", folder.hash());
    }

    @Override
    public Optional<List<Download>> known() {
        return Optional.of(List.of());
    }

    @Override
    public List<Path> fetch(List<Download> wanted, Path scratch) {
        return List.of();
    }

    /** What the user's own build left may be for another platform, so it is dated for Make to make it again. */
    @Override
    public Path unpack(List<Path> files, Path target, Consumer<Command> run) throws IOException {
        Files.createDirectories(target);
        for (Path file : folder.files()) {
            Path copy = target.resolve(folder.root().relativize(file));
            Files.createDirectories(Objects.requireNonNull(copy.getParent()));
            try {
                Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
            } catch (NoSuchFileException e) {
                // It was deleted after the folder was listed, which changedFile reports.
                continue;
            }
            if (BuildProducts.isCompiled(copy)) {
                Files.setLastModifiedTime(copy, BuildProducts.LONG_AGO);
            }
        }
        return target;
    }

    @Override
    public Optional<Path> changedFile(Path copy) {
        return folder.firstDifference(copy);
    }

    /** Shows the first errors, with the user's files in place of their copies. The log gets those names too. */
    @Override
    public PortException explain(PortException failure, Path copy, Path build, Path log) throws IOException {
        String text = POSITION.matcher(new String(Files.readAllBytes(log), StandardCharsets.UTF_8))
                .replaceAll(name -> Matcher.quoteReplacement(Stream.of(copy, build)
                        .map(base -> base.resolve(name.group()).normalize())
                        .filter(file -> file.startsWith(copy) && Files.isRegularFile(file))
                        .map(Path::toString)
                        .findFirst()
                        .orElse(name.group())))
                .replace(copy.toString(), label());
        Trees.write(log, text);
        List<String> step =
                text.substring(text.lastIndexOf("\n$ ") + 1).lines().skip(1).toList();
        int first = IntStream.range(0, step.size())
                .filter(i -> ERROR.matcher(step.get(i)).find())
                .findFirst()
                .orElse(Math.max(0, step.size() - SHOWN_LINES));
        PortException shown = new PortException(failure.kind(), failure.what() + " from " + label(), failure)
                .evidence(
                        step.isEmpty()
                                ? failure.evidenceLines()
                                : step.stream().skip(first).limit(SHOWN_LINES).toList());
        if (step.stream()
                .anyMatch(line ->
                        line.contains("../") && line.matches("(?i).*(no such file|not found|cannot find|no rule).*"))) {
            shown.hint(
                    "a build sees nothing outside its folder; name one that holds all the code, or link to the rest from it");
        }
        failure.hints().forEach(shown::hint);
        return shown;
    }
}
