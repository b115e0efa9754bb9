package dev.nativeports.packaging;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.spdx.LicenceFiles;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.UsageSpec;
import dev.nativeports.prefix.PortHeaders;
import dev.nativeports.source.PrivateSonames;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/** Maps the files of an installed fallback to their standard folders on a Linux system. */
final class InstallTree {
    private final InstalledPort port;
    private final Installation installation;
    private final SystemLayout layout;
    private final List<Path> files;

    InstallTree(InstalledPort port, Installation installation, SystemLayout layout) throws IOException {
        this.port = port;
        this.installation = installation;
        this.layout = layout;
        this.files = Trees.files(installation.entry()).stream()
                .filter(this::isOwnFile)
                .toList();
    }

    /** Those of the port's headers that its package is to have, by their path once installed. */
    Map<String, Path> headers(PortHeaders all) throws IOException {
        List<String> globs = UsageSpec.of(port.need().portfile()).debianHeaders();
        Predicate<String> wanted = globs.isEmpty() ? path -> true : matcher("debianHeaders", globs);
        Map<String, Path> headers = new TreeMap<>();
        all.all().forEach((path, file) -> {
            if (wanted.test(path)) {
                headers.put("usr/include/" + path, file);
            }
        });
        return headers;
    }

    /** The further files that the port wants in its runtime package, by their path once installed. */
    Map<String, Path> extras() {
        Predicate<String> wanted =
                matcher("debianFiles", UsageSpec.of(port.need().portfile()).debianFiles());
        Map<String, Path> extras = new TreeMap<>();
        files.forEach(file -> extras.put(layout.place(relative(file)), file));
        extras.keySet().removeIf(wanted.negate());
        return extras;
    }

    /** The libraries that the install gave a soname of their own, which no other package can therefore supply. */
    List<Library.Needed> privateLibraries() {
        return port.library().runtimeClosure().stream()
                .filter(needed -> PrivateSonames.original(port.need().portfile(), needed.soname())
                                .isPresent()
                        && isOwnFile(needed.path()))
                .toList();
    }

    /** The licence texts that came with the install, each under a name that says whose it is. */
    Map<String, Path> licenses() {
        Map<String, Path> licenses = new TreeMap<>();
        for (Path file : files) {
            String path = relative(file);
            if (LicenceFiles.FOR_PACKAGE.has(path)) {
                licenses.put(
                        path.replaceAll("\\b(usr|share|doc|info|licenses)/", "").replace('/', '-'), file);
            }
        }
        return licenses;
    }

    private String relative(Path file) {
        // Where the prefix is a usr folder, etc and lib lie beside it.
        return Trees.relative(installation.prefix(), file).replaceFirst("^([.][.]/)+", "");
    }

    private boolean isOwnFile(Path file) {
        return PortHeaders.isOwn(installation, file);
    }

    private Predicate<String> matcher(String field, List<String> globs) {
        try {
            List<PathMatcher> matchers = globs.stream()
                    .map(glob -> FileSystems.getDefault().getPathMatcher("glob:" + glob))
                    .toList();
            return path -> matchers.stream().anyMatch(matcher -> matcher.matches(Path.of(path)));
        } catch (PatternSyntaxException e) {
            throw new PortException(
                            ErrorKind.INVALID_MANIFEST,
                            port.name() + "/" + Portfile.FILE_NAME + ": '" + e.getPattern() + "' in usage." + field
                                    + " is not a glob",
                            e)
                    .evidence(e.getDescription());
        }
    }
}
