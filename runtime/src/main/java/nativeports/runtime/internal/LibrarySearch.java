package nativeports.runtime.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Tries the places where a port's libraries may be. It keeps the first copy that has every function, or else the first that
 * meets the request's bounds.
 */
final class LibrarySearch {

    private final Descriptor descriptor;
    private final ShippedFiles shipped;
    private final String property;
    private final List<String> names;
    private final List<String> rejections = new ArrayList<>();

    LibrarySearch(Descriptor descriptor, ShippedFiles shipped) {
        this.descriptor = descriptor;
        this.shipped = shipped;
        this.property = "nativeports." + descriptor.key() + ".libraryPath";
        this.names = descriptor.list("library");
    }

    /** {@code dependencies} are the libraries of the ports that this one depends on. */
    LoadedPort load(List<Path> dependencies) {
        for (Map.Entry<String, String> variable : descriptor.map("variable").entrySet()) {
            if (System.getenv(variable.getKey()) == null) {
                Linker.setVariable(variable.getKey(), variable.getValue());
            }
        }
        String choice = System.getProperty(property, "");
        if (isExclusive() && !choice.isEmpty() && !names.isEmpty()) {
            throw new LoadErrorBuilder(descriptor.key(), "-D" + property + " names another copy than the build's")
                    .evidence(exclusion())
                    .hint("remove it, and bundle the library if the jar does not hold it")
                    .error();
        }
        List<LibraryCandidate> copies = candidates(choice);
        for (boolean complete : new boolean[] {true, false}) {
            for (LibraryCandidate copy : copies) {
                try {
                    if (complete || copy.isIncomplete()) {
                        return copy.load(shipped, dependencies, complete);
                    }
                } catch (UnusableLibraryException e) {
                    rejections.add(copy + ": " + e.getMessage());
                }
            }
        }
        throw failure(choice, copies).error();
    }

    private List<LibraryCandidate> candidates(String choice) {
        List<LibraryCandidate> copies = new ArrayList<>();
        if (names.isEmpty()) {
            copies.add(asBuilt());
        } else if (choice.equals("system")) {
            addUsualPlaces(copies);
        } else if (!choice.isEmpty()) {
            copies.add(chosen());
        } else {
            List<Path> unpacked = Platform.paths(ShippedFiles.LIBRARY_PATH);
            Optional<Path> offered = Platform.find(unpacked, names.get(0));
            if (isExclusive() && offered.isPresent() && isAnotherCopy(offered.get())) {
                rejections.add(offered.get() + ", in " + ShippedFiles.LIBRARY_PATH + ", is not the build's file");
            } else if (!isPortable() && offered.isPresent()) {
                shipped.offerCompanions();
                copies.add(inFolders("in " + ShippedFiles.LIBRARY_PATH, unpacked));
            } else {
                copies.add(asBuilt());
                // A package may have moved bundled libraries out of the jar and into the system's folders.
                if (isBundled() ? !shipped.find(names.get(0)).isPresent() : isSystem()) {
                    addUsualPlaces(copies);
                } else if (!isBundled() && !isExclusive()) {
                    // The build may have installed its fallback because the machine's copy was too old.
                    addUsualPlaces(copies);
                    for (LibraryCandidate standIn : copies.subList(1, copies.size())) {
                        standIn.requireKnownVersion();
                    }
                }
            }
        }
        return copies;
    }

    /** The files that the build used: in the jar, in the plugin's cache or on the system. */
    private LibraryCandidate asBuilt() {
        Map<String, Path> files = new HashMap<>();
        for (String name : descriptor.everyLibrary()) {
            Optional<Path> file = descriptor.has("size." + name) ? shipped.find(name) : descriptor.path("path." + name);
            if (file.isPresent()) {
                files.put(name, file.get());
            }
            shipped.unpackAhead();
        }
        shipped.unpackCompanions();
        String place = isBundled() ? "in the jar" : isSystem() ? "where the build found it" : "in the plugin's cache";
        return new LibraryCandidate(descriptor, place, files, LibraryCandidate.Kind.AS_BUILT);
    }

    /** The property names folders, prefixes or the files themselves. */
    private LibraryCandidate chosen() {
        List<Path> folders = new ArrayList<>();
        List<Path> files = new ArrayList<>();
        for (Path item : Platform.paths(property)) {
            if (Files.isRegularFile(item)) {
                files.add(item);
            } else {
                for (String below : new String[] {"", "lib", "lib64", "bin"}) {
                    folders.add(item.resolve(below));
                }
            }
        }
        files.forEach(file -> folders.add(file.resolveSibling("")));
        Map<String, Path> found = filesIn(folders);
        for (Path file : files) {
            String fileName = String.valueOf(file.getFileName());
            found.put(
                    names.stream()
                            .filter(name -> fileName.startsWith(descriptor.original(name)))
                            .findFirst()
                            .orElse(names.get(0)),
                    file);
        }
        return new LibraryCandidate(
                descriptor, "in " + System.getProperty(property), found, LibraryCandidate.Kind.CHOSEN);
    }

    private void addUsualPlaces(List<LibraryCandidate> copies) {
        copies.add(new LibraryCandidate(
                descriptor, "on the system's library path", Collections.emptyMap(), LibraryCandidate.Kind.BY_NAME));
        List<Path> folders = new ArrayList<>();
        for (String template : descriptor.list("directory")) {
            Optional<Path> folder = expand(template);
            if (folder.isPresent()) {
                folders.add(folder.get());
            }
        }
        folders.addAll(Platform.paths("java.library.path"));
        Set<Path> seen = new HashSet<>();
        for (Path folder : folders) {
            List<Path> only = Collections.singletonList(folder);
            Optional<Path> file = Platform.find(only, descriptor.original(names.get(0)));
            if (file.isPresent() && seen.add(Platform.real(file.get()))) {
                copies.add(inFolders("in " + folder, only));
            }
        }
    }

    private LibraryCandidate inFolders(String place, List<Path> folders) {
        return new LibraryCandidate(descriptor, place, filesIn(folders), LibraryCandidate.Kind.FOUND);
    }

    private Map<String, Path> filesIn(List<Path> folders) {
        Map<String, Path> files = new HashMap<>();
        for (String name : descriptor.everyLibrary()) {
            Optional<Path> file = Platform.find(folders, descriptor.original(name));
            if (file.isPresent()) {
                files.put(name, file.get());
            }
        }
        return files;
    }

    /** Empty when the template uses a variable that is not set. */
    private static Optional<Path> expand(String template) {
        StringBuilder text = new StringBuilder();
        Matcher variable = Pattern.compile("\\$\\{(\\w+)\\}").matcher(template);
        int end = 0;
        while (variable.find()) {
            String value = System.getenv(variable.group(1));
            if (value == null || value.isEmpty()) {
                return Optional.empty();
            }
            text.append(template, end, variable.start()).append(value);
            end = variable.end();
        }
        return Platform.path(text + template.substring(end));
    }

    /** A package takes the library out of the jar, and answers for the copy that it offers instead. */
    private boolean isAnotherCopy(Path file) {
        String linker = descriptor.get(Descriptor.LINKER).orElse("");
        try {
            return descriptor.jar().has(descriptor.resource(linker))
                    && !descriptor.get(BindingsBuild.CHECKSUM).equals(Optional.of(BindingsBuild.checksum(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean isExclusive() {
        return descriptor.has(BindingsBuild.ONLY_FROM);
    }

    private String exclusion() {
        return "its port allows only a copy from "
                + descriptor.get(BindingsBuild.ONLY_FROM).orElse("");
    }

    private boolean isSystem() {
        return descriptor.get("origin").orElse("").equals("system");
    }

    private boolean isBundled() {
        return descriptor.has("bundled");
    }

    private boolean isPortable() {
        return descriptor.has("portable");
    }

    private LoadErrorBuilder failure(String choice, List<LibraryCandidate> copies) {
        String wanted = names.isEmpty()
                ? "its JNI library"
                : names.stream().map(descriptor::original).collect(Collectors.joining(" and "));
        LoadErrorBuilder failure = new LoadErrorBuilder(
                        descriptor.key(), "could not load " + wanted + VersionCheck.bounds(descriptor))
                .evidence(rejections);
        if (!copies.isEmpty()
                && !rejections.isEmpty()
                && LinkerAdvice.add(failure, rejections.get(0), copies.get(0).files())) {
            return failure;
        }
        descriptor.get("hint").ifPresent(failure::hint);
        descriptor.get("prerequisite").ifPresent(needed -> failure.hint("this machine must have " + needed));
        if (names.isEmpty()) {
            return failure.hint("install what it needs, or build the jar on a system like this one");
        }
        if (isExclusive()) {
            failure.evidence(exclusion());
            return isBundled()
                    ? failure.hint(
                            "if the process has another copy, build the jar with portable, which gives the library a name of its own")
                    : failure.hint("the jar does not hold this library: build the project again with it in bundle");
        }
        if (!choice.isEmpty() && !choice.equals("system")) {
            return failure.hint("correct or remove -D" + property);
        }
        String version = descriptor.get("version").map(built -> " " + built).orElse("");
        if (!isBundled() || !choice.isEmpty()) {
            failure.hint("install " + descriptor.key() + version
                    + (descriptor.has("below") || descriptor.has("beginsWith") ? "" : " or later")
                    + descriptor
                            .get("packages")
                            .map(packages -> " (" + packages + ")")
                            .orElse(""));
        }
        if (!isBundled() && !isSystem() && choice.isEmpty()) {
            failure.hint("the jar does not hold this library: build the project again to put it back in the cache");
        }
        return failure.hint("name the folder of another copy with -D" + property + "=FOLDER");
    }
}
