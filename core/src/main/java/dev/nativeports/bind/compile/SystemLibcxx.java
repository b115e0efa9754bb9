package dev.nativeports.bind.compile;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Import;
import dev.nativeports.format.binary.MangledNames;
import dev.nativeports.platform.Triplet;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Lets zig, which has no SDK, use the libc++ that comes with macOS. */
final class SystemLibcxx {
    private static final String HEADER = "system-libcxx.h";
    private static final String STUB = "system-libcxx.tbd";

    private SystemLibcxx() {}

    /** With these flags, zig's headers use only what the oldest supported macOS has. */
    static List<String> flags(CompilerWorkspace workspace) {
        workspace.write(HEADER, """
                #undef _LIBCPP_HAS_VENDOR_AVAILABILITY_ANNOTATIONS
                #define _LIBCPP_HAS_VENDOR_AVAILABILITY_ANNOTATIONS 1
                """);
        return List.of("-include", HEADER);
    }

    /** Writes a stub of the library with what these objects need of it, and gives its name. */
    static String stub(String installName, List<Path> objects, CompilerWorkspace workspace) {
        Triplet target = workspace.lines().triplet();
        String symbols = objects.stream()
                .flatMap(object -> Binaries.imports(object, target.architecture()).stream())
                .map(Import::symbol)
                .filter(MangledNames::isOfTheRuntime)
                .distinct()
                .sorted()
                .map(symbol -> "'_" + symbol + "'")
                .collect(Collectors.joining(", "));
        workspace.write(STUB, """
                --- !tapi-tbd
                tbd-version: 4
                targets: [ %1$s-macos ]
                install-name: '%2$s'
                exports:
                  - targets: [ %1$s-macos ]
                    symbols: [ %3$s ]
                ...
                """.formatted(target.appleArchitecture(), installName, symbols));
        return STUB;
    }
}
