package dev.nativeports.derive.headers;

import dev.nativeports.derive.install.LibraryHeaders;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.c.Origin;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.format.scan.HeaderFiles;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a list of headers declares, as the compiler sees it.
 *
 * @param files the real path of each file that the preprocessor entered, by its name there
 * @param enteredBy by the same name, the header of the list that first led to the file
 * @param exported the declarations of what the library exports, by symbol
 */
public record HeaderDeclarations(
        TranslationUnit unit,
        Map<String, Path> files,
        Map<String, String> enteredBy,
        Map<String, Declaration> exported) {
    public static final HeaderDeclarations NOTHING = of(TranslationUnit.parse(""), Map.of(), Set.of());

    static HeaderDeclarations of(TranslationUnit unit, Map<String, String> enteredBy, Set<String> exports) {
        Map<String, Path> files = new LinkedHashMap<>();
        enteredBy.keySet().forEach(name -> HeaderFiles.named(name).ifPresent(file -> files.put(name, file)));
        Map<String, Declaration> exported = new LinkedHashMap<>();
        for (Declaration found : unit.declarations().values()) {
            // An asm label has the platform's prefix, and the list of exports does not.
            Stream.of(
                            found.symbol(),
                            found.symbol().equals(found.name())
                                    ? ""
                                    : found.symbol().replaceFirst("^_", ""))
                    .filter(exports::contains)
                    .findFirst()
                    .ifPresent(symbol -> exported.put(symbol, found));
        }
        return new HeaderDeclarations(unit, files, enteredBy, exported);
    }

    Set<Path> entered() {
        return new HashSet<>(files.values());
    }

    /** Whether one of the library's own headers has a declaration. */
    public boolean isAmong(Declaration declaration, LibraryHeaders own) {
        return fileOf(declaration.origin()).filter(own::has).isPresent();
    }

    Optional<Path> fileOf(Origin origin) {
        return Optional.ofNullable(files.get(origin.file()));
    }

    /** The headers of the list that bring these declarations. */
    Set<String> headersOf(Stream<Declaration> declarations) {
        return declarations
                .flatMap(found -> Stream.ofNullable(enteredBy.get(found.origin().file())))
                .collect(Collectors.toSet());
    }
}
