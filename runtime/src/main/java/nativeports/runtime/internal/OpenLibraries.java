package nativeports.runtime.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The handles of one copy of a port's libraries. A symbol is looked up on these, and so is never one of the same name that
 * the process has from elsewhere, unless the user has preloaded that as a wrapper.
 */
final class OpenLibraries {
    private static final String CXX_SYMBOL = "__cxa_throw";

    private final List<Long> handles = new ArrayList<>();
    private final List<Long> own = new ArrayList<>();

    /** A rival is a loaded library with the same soname or symbols as one of these, so that it would get their calls. */
    private final List<Long> rivals = new ArrayList<>();

    /** The files that were searched for names that the process has too. */
    private final Set<String> searched = new HashSet<>();

    /** Whether one of the libraries has a malloc, which must not take over from the process's. */
    private boolean hasAllocator;

    /** The files that are a C++ library of their own beside the process's. Other ports may come to share them. */
    private final Set<String> cxxLibraries = new HashSet<>();

    /** A handle on the library that the process knows by this name, or 0. */
    long loaded(String name) {
        long handle = Linker.loaded(name);
        if (handle != 0) {
            handles.add(handle);
        }
        return handle;
    }

    void addRival(long handle) {
        rivals.add(handle);
    }

    /** Adds the library that the system's linker would take this symbol from. */
    void addRivalThatHas(String symbol) {
        addRival(Linker.definer(symbol), 0);
    }

    /** Adds the libraries that have a function or variable of the same name as one of this file's. */
    void addRivalsOf(String file, long handle) {
        if (searched.add(file)) {
            for (String namesake : Linker.namesakes(file)) {
                hasAllocator |= namesake.isEmpty();
                addRival(namesake, handle);
                if (!namesake.isEmpty() && namesake.equals(Linker.definer(CXX_SYMBOL))) {
                    cxxLibraries.add(file);
                }
            }
        }
    }

    /** What the user has preloaded is no rival. */
    private void addRival(String file, long except) {
        long handle = file.isEmpty() ? 0 : loaded(file);
        if (handle != 0 && handle != except && !PreloadedLibraries.contains(handle) && !rivals.contains(handle)) {
            rivals.add(handle);
        }
    }

    /** Points the calls of libraries that the system's linker has loaded by itself away from their rivals. */
    void separate(List<Long> libraries) {
        int known = rivals.size();
        for (long handle : libraries) {
            Optional<Path> file = Linker.file(handle);
            if (file.isPresent()) {
                addRivalsOf(file.get().toString(), handle);
            }
        }
        for (long rival : rivals.subList(known, rivals.size())) {
            for (long handle : libraries) {
                if (!libraries.contains(rival)) {
                    Linker.rebind(handle, rival);
                }
            }
        }
    }

    /** Says that functions are to be sought in this library. */
    void addOwn(long handle) {
        own.add(handle);
    }

    long[] own() {
        long[] array = new long[own.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = own.get(i);
        }
        return array;
    }

    /** Opens a library, given its path or its bare name, so that its calls reach no rival. */
    long open(String library, int mode) throws UnusableLibraryException {
        // Preferring its own dependencies would also make a library pass over a preloaded allocator.
        boolean deep = !rivals.isEmpty()
                && PreloadedLibraries.isEmpty()
                && (!hasAllocator || cxxLibraries.contains(library))
                && !Platform.isMusl();
        long handle = Linker.open(library, deep ? mode | Linker.DEEP : mode);
        handles.add(handle);
        if (!deep) {
            for (long rival : rivals) {
                Linker.rebind(handle, rival);
            }
        }
        return handle;
    }

    long address(String symbol) {
        for (long handle : own) {
            long address = Linker.symbol(handle, symbol);
            if (address != 0) {
                return PreloadedLibraries.wrapper(symbol, rivals).orElse(address);
            }
        }
        return 0;
    }

    void close() {
        Collections.reverse(handles);
        handles.forEach(Linker::close);
    }
}
