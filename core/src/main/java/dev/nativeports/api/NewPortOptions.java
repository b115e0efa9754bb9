package dev.nativeports.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the author tells {@code new}. Whatever is absent is detected.
 *
 * @param from a starting point, such as {@code apt:libqrencode-dev}
 * @param archive a file, a URL or Maven coordinates
 * @param manifest a {@code vcpkg.json}, or its folder
 * @param git a repository's address or folder
 * @param commit a commit, tag or branch of it
 * @param fork a registry's port to copy, as {@code name} or {@code name@version}
 * @param patches those to add to the copy
 * @param cpp whether to bind the C++ API of a library that also has a C API
 */
public record NewPortOptions(
        @Nullable String port,
        @Nullable String from,
        @Nullable String pkgConfig,
        List<String> headers,
        List<String> libraries,
        List<String> definitions,
        @Nullable Path prefix,
        @Nullable String archive,
        List<String> buildOptions,
        @Nullable Path manifest,
        @Nullable String license,
        @Nullable String version,
        @Nullable String git,
        @Nullable String commit,
        @Nullable String fork,
        List<Path> patches,
        boolean cpp) {

    public NewPortOptions {
        headers = Options.words(headers);
        libraries = Options.words(libraries);
        definitions = Options.words(definitions);
        buildOptions = Options.words(buildOptions);
        git = Options.text(git);
        commit = Options.text(commit);
        fork = Options.text(fork);
        patches = List.copyOf(patches);

        if (commit != null && git == null) {
            throw refusal(Message.of("a commit is given with no repository")).hint("pass ", Hint.option("git", "URL"));
        }
        if (!patches.isEmpty() && fork == null) {
            throw refusal(Message.of("patches are given with no port to fork"))
                    .hint("pass ", Hint.option("fork", "NAME"), ", or add them to the new port's portfile.json");
        }
        Map<String, Boolean> starts =
                new TreeMap<>(Map.of("from", from != null, "prefix", prefix != null, "archive", archive != null));
        if (git != null) {
            requireNone(starts, "git", "start from one of them");
        }
        if (fork != null) {
            starts.putAll(Map.of(
                    "git",
                    git != null,
                    "manifest",
                    manifest != null,
                    "pkgConfig",
                    pkgConfig != null,
                    "headers",
                    !headers.isEmpty(),
                    "libraries",
                    !libraries.isEmpty(),
                    "definitions",
                    !definitions.isEmpty(),
                    "buildOptions",
                    !buildOptions.isEmpty(),
                    "license",
                    license != null,
                    "libraryVersion",
                    version != null));
            starts.put("cpp", cpp);
            requireNone(starts, "fork", "a fork is a copy; make it first, and then edit its files");
        }
    }

    private static void requireNone(Map<String, Boolean> given, String beside, String fix) {
        given.forEach((name, isGiven) -> {
            if (isGiven) {
                throw refusal(Message.of("both ", Hint.parameter(beside), " and ", Hint.parameter(name), " are given"))
                        .hint(fix);
            }
        });
    }

    private static PortException refusal(Message what) {
        return new PortException(ErrorKind.INVALID_REQUEST, what);
    }
}
