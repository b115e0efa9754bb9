package nativeports.runtime.v2;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The handles of one copy of a port's libraries. A symbol is looked up on these, and so is never one of the same name that
 * the process has from elsewhere, unless the user has preloaded that as a wrapper.
 */
final class OpenLibraries {
    private final List<Long> handles = new ArrayList<>();
    private final List<Long> own = new ArrayList<>();

    /** Other copies of these libraries that the process has, and that the system's linker would bind their calls to. */
    private final List<Long> rivals = new ArrayList<>();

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

    /** Adds the library that the system's linker would take this symbol from, unless the user has preloaded it. */
    void addRivalThatHas(String symbol) {
        long handle = Linker.definer(symbol).map(this::loaded).orElse(0L);
        if (handle != 0 && !Preloads.contains(handle)) {
            rivals.add(handle);
        }
    }

    /** Says that functions are to be sought in this library. */
    void addOwn(long handle) {
        own.add(handle);
    }

    /** Opens a library, given its path or its bare name, so that its calls reach no rival. */
    long open(String library, int mode) throws Rejected {
        // Preferring its own dependencies would also make a library pass over a preloaded allocator.
        boolean deep = !rivals.isEmpty() && Preloads.isEmpty() && !Platform.isMusl();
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
                return Preloads.wrapper(symbol, rivals).orElse(address);
            }
        }
        return 0;
    }

    void close() {
        Collections.reverse(handles);
        handles.forEach(Linker::close);
    }
}
