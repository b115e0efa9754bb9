package nativeports.runtime.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringTokenizer;

/** The libraries that the user has put before all others, such as a profiler or an allocator. */
final class PreloadedLibraries {
    private static final List<Long> HANDLES = handles();

    private PreloadedLibraries() {}

    static boolean isEmpty() {
        return HANDLES.isEmpty();
    }

    static boolean contains(long handle) {
        return HANDLES.contains(handle);
    }

    /** The function that one of them defines in the place of a library's, unless that one is among {@code rivals}. */
    static Optional<Long> wrapper(String symbol, List<Long> rivals) {
        for (long handle : HANDLES) {
            long address = Linker.symbol(handle, symbol.split("@", -1)[0]);
            if (address != 0 && !rivals.contains(handle) && Linker.holds(handle, address)) {
                return Optional.of(address);
            }
        }
        return Optional.empty();
    }

    private static List<Long> handles() {
        String names = System.getenv().getOrDefault("LD_PRELOAD", "") + " " + Platform.text("/etc/ld.so.preload");
        List<Long> handles = new ArrayList<>();
        for (StringTokenizer words = new StringTokenizer(names, ": \t\r\n"); words.hasMoreTokens(); ) {
            long handle = Linker.loaded(words.nextToken());
            if (handle != 0) {
                handles.add(handle);
            }
        }
        return handles;
    }
}
