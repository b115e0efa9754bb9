package nativeports.runtime.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One place that may have a port's libraries. They are either all loaded from it, or all closed again. */
final class LibraryCandidate {
    /** How the copy came to be tried. */
    enum Kind {
        /** The files that the build used. */
        AS_BUILT,
        /** The user named it, so no other will do. */
        CHOSEN,
        FOUND,
        /** Whatever the system's loader finds. */
        BY_NAME
    }

    private final Descriptor descriptor;
    private final String place;
    private final Map<String, Path> files;
    private final Kind kind;
    private List<Path> below = Collections.emptyList();
    private final Set<Path> tried = new HashSet<>();
    private OpenLibraries open = new OpenLibraries();

    /** Whether a library calls functions that none of those it is linked to has. */
    private boolean underlinked;

    private boolean needsKnownVersion;
    private List<String> lacking = Collections.emptyList();

    /** {@code files} are by the descriptor's names. */
    LibraryCandidate(Descriptor descriptor, String place, Map<String, Path> files, Kind kind) {
        this.descriptor = descriptor;
        this.place = place;
        this.files = files;
        this.kind = kind;
    }

    /**
     * With {@code complete}, a copy that lacks any function of the bindings is rejected.
     *
     * @param dependencies the libraries of the ports that this one depends on
     */
    LoadedPort load(ShippedFiles shipped, List<Path> dependencies, boolean complete) throws UnusableLibraryException {
        below = dependencies;
        underlinked = false;
        open = new OpenLibraries();
        tried.clear();
        try {
            return loadAll(shipped, complete);
        } catch (UnusableLibraryException e) {
            open.close();
            throw e;
        }
    }

    Collection<Path> files() {
        return files.values();
    }

    /** Refuses this copy if there are bounds and its version cannot be told. */
    void requireKnownVersion() {
        needsKnownVersion = true;
    }

    /** Whether all that was wrong with it is that it lacks some functions. */
    boolean isIncomplete() {
        return !lacking.isEmpty();
    }

    private LoadedPort loadAll(ShippedFiles shipped, boolean complete) throws UnusableLibraryException {
        noteRivals();
        List<String> arriving = new ArrayList<>();
        for (String name : descriptor.everyLibrary()) {
            if (open.loaded(nameInUse(name)) == 0) {
                arriving.add(name);
            }
        }
        for (String name : descriptor.list("needed")) {
            preload(name);
        }
        Map<Long, Path> libraries = new LinkedHashMap<>();
        boolean unchanged = kind == Kind.AS_BUILT;
        for (String name : descriptor.list("library")) {
            long handle = openLibrary(name);
            Path file = Linker.file(handle).orElse(files.getOrDefault(name, Paths.get(name)));
            open.addOwn(handle);
            libraries.put(handle, file);
            unchanged &= isAsBuilt(name, file, shipped);
        }
        settle(arriving, libraries.keySet());
        supplyUnwinder(arriving);
        Optional<String> version = new VersionCheck(descriptor).check(libraries, unchanged);
        if (needsKnownVersion
                && !version.isPresent()
                && !VersionCheck.bounds(descriptor).isEmpty()) {
            throw new UnusableLibraryException("its version cannot be told; if it will do, pass -Dnativeports."
                    + descriptor.key() + ".libraryPath=system");
        }
        String subject = (libraries.isEmpty()
                        ? ""
                        : " with " + libraries.values().iterator().next())
                + (version.isPresent() ? " (version " + version.get() + ")" : "");
        if (complete && !unchanged) {
            requireFunctions(subject);
        }
        if (descriptor.has("natives")) {
            try {
                // What the JNI library links to by itself would end the process with no exception if it were missing.
                open(shipped.require(descriptor.get("natives").orElse("")), Linker.EVERY_SYMBOL);
            } catch (UnusableLibraryException e) {
                throw unlinkable(subject, String.valueOf(e.getMessage()));
            }
        }
        if (kind == Kind.AS_BUILT && descriptor.has("loadPlugins")) {
            for (String plugin : descriptor.list("plugin")) {
                open(shipped.require(plugin), Linker.LAZY);
            }
        }
        // This comes last, since it keeps handles that a failure would close.
        watchCalls(arriving, libraries.keySet());
        return new LoadedPort(version, new ArrayList<>(libraries.values()), open);
    }

    private void supplyUnwinder(List<String> arrived) {
        for (String name : arrived) {
            Path file = files.get(name);
            if (file != null
                    && !name.equals(Unwinder.SONAME)
                    && descriptor.original(name).equals(Unwinder.SONAME)) {
                Unwinder.supplyFrom(file);
            }
        }
    }

    /** A dependency may come to be shared with another version of the port, so its plugins see only itself. */
    private void watchCalls(List<String> arrived, Set<Long> own) {
        for (long handle : own) {
            Linker.watch(handle, open.own());
        }
        for (String name : arrived) {
            long handle = open.loaded(nameInUse(name));
            if (handle != 0 && !own.contains(handle)) {
                Linker.watch(handle, new long[] {handle});
            }
        }
    }

    private void requireFunctions(String subject) throws UnusableLibraryException {
        if (IndexedLayout.of(descriptor).isCoveredBy(open.own())) {
            return;
        }
        List<String> absent = new ArrayList<>(Layout.of(descriptor).symbols());
        int wanted = absent.size();
        absent.removeIf(symbol -> open.address(symbol) != 0);
        if (!absent.isEmpty()) {
            // A file that has none of them is another library.
            lacking = absent.size() < wanted ? absent : Collections.emptyList();
            throw unlinkable(subject, "it lacks " + BindingsBuild.some(absent));
        }
    }

    private UnusableLibraryException unlinkable(String subject, String reason) {
        String built =
                descriptor.get("version").map(version -> "version " + version).orElse("the build's copy");
        return new UnusableLibraryException(
                "the bindings, made for " + built + ", do not link" + subject + ": " + reason);
    }

    /** The jar's own file is the build's even if it was signed or stripped since. */
    private boolean isAsBuilt(String name, Path file, ShippedFiles shipped) {
        String size = descriptor
                .get("size." + name)
                .orElse(descriptor.get("builtSize." + name).orElse(""));
        return is(name, file) && (size.equals(Long.toString(file.toFile().length())) || shipped.comesFromJar(name));
    }

    /** Finds the loaded libraries that would get this one's calls: those with its original soname, or with its symbols. */
    private void noteRivals() {
        for (Map.Entry<String, String> renamed : descriptor.map("original").entrySet()) {
            long holder = kind == Kind.AS_BUILT ? open.loaded(renamed.getValue()) : 0;
            if (holder != 0) {
                open.addRival(holder);
            }
        }
        for (String symbol : descriptor.map("sample").values()) {
            open.addRivalThatHas(symbol);
        }
    }

    /** Whatever the process has, such as libc, stays. A failure here shows when a library that needs it is opened. */
    private void preload(String name) {
        Path file = files.get(name);
        if (open.loaded(nameInUse(name)) == 0 && file != null) {
            try {
                open(file, Linker.LAZY);
            } catch (UnusableLibraryException e) {
                // If it is really needed, a second attempt reports this reason.
                tried.remove(file);
            }
        }
    }

    private long openLibrary(String name) throws UnusableLibraryException {
        int mode = descriptor.has("global") ? Linker.GLOBAL : Linker.LAZY;
        Path file = files.get(name);
        String soname = nameInUse(name);
        long holder = open.loaded(soname);
        Optional<Path> held = holder == 0 ? Optional.empty() : Linker.file(holder);
        boolean other = held.isPresent() && !is(name, held.get());
        if (holder != 0 && (kind == Kind.BY_NAME || (!other && held.isPresent()))) {
            return open.open(soname, mode);
        } else if (kind == Kind.BY_NAME) {
            try {
                return open.open(soname, strict(mode));
            } catch (UnusableLibraryException e) {
                return openUnderlinked(soname, mode, e);
            }
        }
        if (other && mustShare(name, holder)) {
            boolean exclusive = descriptor.has(BindingsBuild.ONLY_FROM)
                    && descriptor.original(name).equals(name);
            if (kind == Kind.CHOSEN || exclusive || descriptor.key().contains(".")) {
                throw new UnusableLibraryException("the process has already loaded " + Platform.real(held.get()));
            }
            return open.open(soname, mode);
        }
        if (file == null || !Files.isRegularFile(file)) {
            throw new UnusableLibraryException("there is no " + (file == null ? soname : file));
        }
        if (other) {
            open.addRival(holder);
        }
        long handle = open(file, mode);
        if (kind == Kind.CHOSEN
                && holder == 0
                && Linker.isNamedOtherwise(handle, soname)
                && !descriptor.has("noSoname." + name)) {
            throw new UnusableLibraryException(file + " is not a " + soname);
        }
        return handle;
    }

    /** Whether the process's copy is the only one that can serve: others ask for it by name, or the user preloaded it. */
    private boolean mustShare(String name, long holder) {
        return !descriptor.original(name).equals(name)
                ? kind == Kind.AS_BUILT
                : isLinkedByName() || (PreloadedLibraries.contains(holder) && !descriptor.has("size." + name));
    }

    /** Whether a library of another port, or the JNI library, asks the system for this one by its soname. */
    private boolean isLinkedByName() {
        return descriptor.has("byName") || descriptor.has("jni");
    }

    /** Only the jar's own files have private names. */
    private String nameInUse(String name) {
        Path file = files.get(name);
        return kind == Kind.AS_BUILT || (file != null && file.endsWith(name)) ? name : descriptor.original(name);
    }

    private boolean is(String name, Path file) {
        Path intended = files.get(name);
        return intended != null && Platform.real(intended).equals(Platform.real(file));
    }

    /** Opens a file. When the linker misses a library that lies beside it or that the build knew, that goes first. */
    private long open(Path file, int mode) throws UnusableLibraryException {
        tried.add(file);
        if (open.loaded(file.toString()) == 0) {
            open.addRivalsOf(file.toString(), 0);
        }
        while (true) {
            try {
                return open.open(file.toString(), strict(mode));
            } catch (UnusableLibraryException e) {
                if (!supplyMissing(file, String.valueOf(e.getMessage()))) {
                    return openUnderlinked(file.toString(), mode, e);
                }
            }
        }
    }

    /** Only Linux lets a library leave out what it needs. */
    private static int strict(int mode) {
        return Platform.isLinux() ? mode | Linker.STRICT : mode;
    }

    /** In a C program a library sees all that the program is linked to, so here those are offered to the process. */
    private long openUnderlinked(String library, int mode, UnusableLibraryException refusal)
            throws UnusableLibraryException {
        if (mode == Linker.EVERY_SYMBOL || !Platform.isLinux()) {
            throw refusal;
        }
        underlinked = true;
        List<String> companions = below.stream().map(Path::toString).collect(Collectors.toCollection(ArrayList::new));
        for (String name : descriptor.everyLibrary()) {
            Path file = files.get(name);
            companions.add(file == null || open.loaded(nameInUse(name)) != 0 ? nameInUse(name) : file.toString());
        }
        for (String companion : companions) {
            try {
                open.open(companion, Linker.GLOBAL | Linker.STRICT);
            } catch (UnusableLibraryException e) {
                // It is the library itself, or another that waits for it.
            }
        }
        return open.open(library, mode);
    }

    /** Repairs the symbol bindings of the libraries that were just loaded. */
    private void settle(List<String> arrived, Set<Long> own) {
        Set<Long> handles = new LinkedHashSet<>();
        for (String name : arrived) {
            handles.add(open.loaded(nameInUse(name)));
        }
        handles.remove(0L);
        open.separate(new ArrayList<>(handles));
        if (underlinked) {
            handles.addAll(own);
            handles.forEach(handle -> Linker.file(handle).ifPresent(this::offer));
            handles.forEach(Linker::trapUnresolved);
        }
    }

    private void offer(Path loaded) {
        try {
            open.open(loaded.toString(), Linker.GLOBAL);
        } catch (UnusableLibraryException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The linker's wording differs by system and language, but the missing name is always one word of it. */
    private boolean supplyMissing(Path file, String error) throws UnusableLibraryException {
        for (String word : error.split("[\\s:'\"()]+", -1)) {
            if (!word.matches("[^/\\\\]+[.](so[.0-9]*|dylib|dll)")) {
                continue;
            }
            Optional<Path> missing = Platform.find(Collections.singletonList(file.resolveSibling("")), word);
            if (!missing.isPresent() && descriptor.list("needed").contains(word)) {
                missing = descriptor.path("path." + word).filter(Files::isRegularFile);
            }
            if (missing.isPresent() && !tried.contains(missing.get())) {
                open(missing.get(), Linker.LAZY);
                return true;
            }
        }
        return false;
    }

    @Override
    public String toString() {
        return place;
    }
}
