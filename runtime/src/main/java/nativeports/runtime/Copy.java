package nativeports.runtime;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One copy of a port's libraries, which is either loaded whole or let go again. */
final class Copy {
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
    private final List<Long> handles = new ArrayList<>();
    private final Set<Path> tried = new HashSet<>();

    Copy(Descriptor descriptor, String place, Map<String, Path> files, Kind kind) {
        this.descriptor = descriptor;
        this.place = place;
        this.files = files;
        this.kind = kind;
    }

    LoadedPort load(Optional<Path> jni) throws Rejected {
        try {
            return loadAll(jni);
        } catch (Rejected e) {
            Collections.reverse(handles);
            handles.forEach(Linker::close);
            throw e;
        }
    }

    private LoadedPort loadAll(Optional<Path> jni) throws Rejected {
        descriptor.list("needed").forEach(this::preload);
        Map<Long, Path> libraries = new LinkedHashMap<>();
        boolean unchanged = kind == Kind.AS_BUILT;
        for (String name : descriptor.list("library")) {
            long handle = openLibrary(name);
            Path file = Linker.file(handle).orElse(files.getOrDefault(name, Paths.get(name)));
            libraries.put(handle, file);
            unchanged &= isAsBuilt(name, file);
        }
        Optional<String> version = new VersionCheck(descriptor).check(libraries, unchanged);
        if (jni.isPresent()) {
            try {
                // Left to the first call, a missing function would end the process with no exception.
                open(jni.get(), Linker.EVERY_SYMBOL);
            } catch (Rejected e) {
                throw new Rejected("the bindings, made for "
                        + descriptor
                                .get("version")
                                .map(built -> "version " + built)
                                .orElse("the build's copy")
                        + ", do not link"
                        + (libraries.isEmpty()
                                ? ""
                                : " with " + libraries.values().iterator().next())
                        + version.map(found -> " (version " + found + ")").orElse("") + ": " + e.getMessage());
            }
        }
        return new LoadedPort(version, new ArrayList<>(libraries.values()));
    }

    private boolean isAsBuilt(String name, Path file) {
        Path intended = files.get(name);
        String size = descriptor
                .get("size." + name)
                .orElse(descriptor.get("builtSize." + name).orElse(""));
        return intended != null
                && Platform.real(intended).equals(Platform.real(file))
                && size.equals(Long.toString(file.toFile().length()));
    }

    /** Whatever the process has, such as libc, stays. A failure here shows when a library that needs it is opened. */
    private void preload(String name) {
        Path file = files.get(name);
        long loaded = Linker.loaded(name);
        if (loaded != 0) {
            handles.add(loaded);
        } else if (file != null) {
            tryOpen(file);
        }
    }

    private long openLibrary(String name) throws Rejected {
        int mode = descriptor.get("global").isPresent() ? Linker.GLOBAL : Linker.LAZY;
        Path file = files.get(name);
        long loaded = Linker.loaded(name);
        if (loaded != 0) {
            // The linker would give the bindings this one even if a second were opened.
            handles.add(loaded);
            Optional<Path> holder = Linker.file(loaded).map(Platform::real);
            if (kind == Kind.CHOSEN
                    && holder.isPresent()
                    && (file == null || !holder.get().equals(Platform.real(file)))) {
                throw new Rejected("the process has already loaded " + holder.get());
            }
        }
        if (loaded != 0 || kind == Kind.BY_NAME) {
            long handle = Linker.open(name, mode);
            handles.add(handle);
            return handle;
        }
        if (file == null || !Files.isRegularFile(file)) {
            throw new Rejected("there is no " + (file == null ? name : file));
        }
        long handle = open(file, mode);
        long named = Linker.loaded(name);
        if (named != 0) {
            handles.add(named);
        }
        if (kind == Kind.CHOSEN
                && named != handle
                && !descriptor.get("noSoname." + name).isPresent()) {
            throw new Rejected(file + " is not a " + name);
        }
        return handle;
    }

    /** Opens a file. When the linker misses a library that lies beside it or that the build knew, that goes first. */
    private long open(Path file, int mode) throws Rejected {
        tried.add(file);
        while (true) {
            try {
                long handle = Linker.open(file.toString(), mode);
                handles.add(handle);
                return handle;
            } catch (Rejected e) {
                if (!supplyMissing(file, String.valueOf(e.getMessage()))) {
                    throw e;
                }
            }
        }
    }

    /** The linker's wording differs by system and language, but the missing name is always one word of it. */
    private boolean supplyMissing(Path file, String error) throws Rejected {
        for (String word : error.split("[\\s:'\"()]+", -1)) {
            if (!word.matches("[^/\\\\]+[.](so[.0-9]*|dylib|dll)")) {
                continue;
            }
            Optional<Path> missing = Platform.find(Collections.singletonList(file.resolveSibling("")), word);
            if (!missing.isPresent() && descriptor.list("needed").contains(word)) {
                missing = descriptor.get("path." + word).flatMap(Platform::path).filter(Files::isRegularFile);
            }
            if (missing.isPresent() && !tried.contains(missing.get())) {
                open(missing.get(), Linker.LAZY);
                return true;
            }
        }
        return false;
    }

    private void tryOpen(Path file) {
        try {
            open(file, Linker.LAZY);
        } catch (Rejected e) {
            // If it is really needed, a second attempt reports this reason.
            tried.remove(file);
        }
    }

    @Override
    public String toString() {
        return place;
    }
}
