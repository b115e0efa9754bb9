package dev.nativeports.source.conda;

import dev.nativeports.format.binary.PrefixPaths;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The scripts by which a conda package lists its plugins once it is installed. Its library finds none without that list.
 * Every other script only prints a message or reaches beyond the prefix, and is never run.
 */
public final class PostLinkScripts {
    private static final Pattern SCRIPT = Pattern.compile("(bin|Scripts)/[.][^/]+-post-link[.](sh|bat)");
    private static final Pattern PLUGIN = Pattern.compile("(Library/)?lib/[^/]+/.+[.](so([.][0-9]+)*|dylib|dll)");
    private static final Pattern PROGRAM =
            Pattern.compile("(?im)(?:bin[%\"]?[/\\\\]|(?:^|[;|&(]|\\bthen)[ \\t]*+(?:[.]/)?)([\\w.+-]+)");
    private static final Pattern RELATIVE_PATH = Pattern.compile("(?<![\\w./+@-])lib/[\\w./+@-]+");
    private static final Pattern KEPT = Pattern.compile("(lib|share|etc)/.+");

    private PostLinkScripts() {}

    /**
     * A package's script, if the package has plugins and the script calls a program of the install. A script that has run is
     * gone.
     *
     * @param files the package's, by their paths from {@code top}
     */
    public static Optional<String> pending(Path top, Collection<String> files) throws IOException {
        String script =
                files.stream().filter(SCRIPT.asMatchPredicate()).findFirst().orElse(null);
        if (script == null
                || files.stream().noneMatch(PLUGIN.asMatchPredicate())
                || !Files.isRegularFile(top.resolve(script), LinkOption.NOFOLLOW_LINKS)) {
            return Optional.empty();
        }
        return PROGRAM.matcher(Files.readString(top.resolve(script), StandardCharsets.ISO_8859_1))
                .results()
                .map(found -> found.group(1))
                .flatMap(name -> Stream.of("bin/" + name, "Library/bin/" + name, "Library/bin/" + name + ".exe"))
                .filter(program -> Files.isRegularFile(top.resolve(program)))
                .findAny()
                .map(program -> script);
    }

    /**
     * Runs a script, with none of the user's variables, and copies the data that it writes. Its programs work only in the
     * prefix that is written into them, which {@code stage} is not yet.
     *
     * @param trial a second install of the same packages, for its own place
     * @return those files, by their paths from the prefix
     */
    static List<String> run(String script, Path trial, Path stage, Path destination, Commands commands)
            throws IOException {
        Map<Path, String> before = new HashMap<>();
        Trees.files(trial).forEach(file -> before.put(file, Machine.state(file)));
        Commands.Result result = commands.run(Command.of(
                        "/usr/bin/env",
                        "-i",
                        "PREFIX=" + trial,
                        "CONDA_PREFIX=" + trial,
                        "HOME=" + Files.createDirectories(trial.resolve(".home")),
                        "PATH=" + trial.resolve("bin") + ":/usr/bin:/bin",
                        "bash",
                        script)
                .in(trial));
        if (!result.ok()) {
            commands.log()
                    .warn(script + " exited with " + result.exitCode() + ": " + String.join(" ", result.lastLines(3)));
            return List.of();
        }
        List<String> written = new ArrayList<>();
        for (Path file : Trees.files(trial)) {
            String path = Trees.relative(trial, file);
            if (KEPT.matcher(path).matches()
                    && !Machine.state(file).equals(before.get(file))
                    && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                String content = Files.readString(file, StandardCharsets.ISO_8859_1);
                boolean isText = content.indexOf(0) < 0;
                // A longer path would shift the rest of a binary file.
                if (isText || !content.contains(PrefixPaths.asBytes(trial.toString()))) {
                    String kept = isText ? moved(content, trial, destination) : content;
                    Trees.write(stage.resolve(path), kept.getBytes(StandardCharsets.ISO_8859_1));
                    written.add(path);
                }
            }
        }
        Files.delete(stage.resolve(script));
        return written;
    }

    /** A path from the prefix becomes a whole one, since the library would take it from the folder of the running program. */
    private static String moved(String list, Path trial, Path destination) {
        String prefix = PrefixPaths.asBytes(destination.toString());
        return RELATIVE_PATH
                .matcher(list.replace(PrefixPaths.asBytes(trial.toString()), prefix))
                .replaceAll(found -> Matcher.quoteReplacement(
                        (Files.isRegularFile(trial.resolve(found.group())) ? prefix + "/" : "") + found.group()));
    }
}
