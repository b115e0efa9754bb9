package dev.nativeports.bind.api;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.Triplet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The symbols of a port's libraries. */
final class Exports {
    private final Set<String> linked = new HashSet<>();
    private final Map<String, String> stubbed = new HashMap<>();
    private final Map<String, String> shared = new HashMap<>();
    private final List<Path> sharedFiles = new ArrayList<>();
    private final Map<Path, Set<String>> versioned = new HashMap<>();
    private final String prefix;
    private final boolean windows;

    Exports(Library library, Triplet triplet) {
        prefix = triplet.isMac() ? "_" : "";
        windows = triplet.isWindows();
        for (LibraryFile file : library.libraries()) {
            Path runtime = file.runtime();
            // What the linker takes may be a script that names the real library.
            Set<String> symbols =
                    Binaries.exportedSymbols(runtime == null || Binaries.isBinary(file.link()) ? file.link() : runtime);
            if (file.isStub()) {
                symbols.forEach(symbol -> stubbed.put(symbol, Objects.requireNonNull(file.soname())));
            } else {
                linked.addAll(symbols);
            }
            if (runtime != null) {
                sharedFiles.add(runtime);
                Map<String, String> versions = Binaries.symbolVersions(runtime);
                for (String symbol : Binaries.exportedSymbols(runtime)) {
                    shared.putIfAbsent(
                            symbol, versions.containsKey(symbol) ? symbol + "@" + versions.get(symbol) : symbol);
                }
            }
        }
    }

    boolean has(Declaration declaration) {
        return isLinked(declaration) || stubbed.containsKey(symbol(declaration));
    }

    boolean isLinked(Declaration declaration) {
        return linked.contains(symbol(declaration)) || hasPinned(declaration);
    }

    /** Whether the header asks for a version of the symbol, and a library has that. */
    private boolean hasPinned(Declaration declaration) {
        return declaration.symbol().contains("@")
                && sharedFiles.stream()
                        .anyMatch(file -> versioned
                                .computeIfAbsent(file, Binaries::versionedSymbols)
                                .contains(declaration.symbol()));
    }

    /** Whether it is a thread's own variable in a DLL, which no other module can reach. */
    boolean isOutOfReach(Declaration declaration) {
        return windows && declaration.isThreadLocal() && shared.containsKey(symbol(declaration));
    }

    /** Whether a static library has it. */
    boolean isInArchive(Declaration declaration) {
        return linked.contains(symbol(declaration)) && !shared.containsKey(symbol(declaration));
    }

    /** The name and version to look up at run time. A thread's own variable has no one address, and so has none. */
    Optional<String> sharedSymbol(Declaration declaration) {
        if (declaration.attributes().has("static") || declaration.isThreadLocal()) {
            return Optional.empty();
        }
        return Optional.ofNullable(hasPinned(declaration) ? declaration.symbol() : shared.get(symbol(declaration)));
    }

    /** For what only a stub exports, the soname of the real library, which a machine may well lack. */
    Optional<String> lateLibrary(Declaration declaration) {
        return isLinked(declaration) ? Optional.empty() : Optional.ofNullable(stubbed.get(symbol(declaration)));
    }

    /** An {@code asm} label holds the platform's prefix, and a C name does not. */
    String symbol(Declaration declaration) {
        String symbol = declaration.symbol();
        return !symbol.equals(declaration.name()) && symbol.startsWith(prefix)
                ? symbol.substring(prefix.length())
                : symbol;
    }
}
