package dev.nativeports.bind.compile;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.store.CodeLocation;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/** What a shared library needs beside static ones that were compiled for programs, as Debian's are. */
public final class LibraryCopies {
    private static final String SOURCE = "copies.c";

    private LibraryCopies() {}

    /** The object with copies of the C library's variables, if any of the files needs it. */
    public static List<String> objectsFor(Stream<LibraryFile> files, CompilerWorkspace workspace) {
        if (!workspace.lines().triplet().isLinux()
                || files.filter(file -> file.soname() == null).noneMatch(file -> Binaries.needsCopies(file.link()))) {
            return List.of();
        }
        CompilerWorkspace plain = workspace.with(List.of(), List.of());
        plain.write(SOURCE, new String(CodeLocation.resource(LibraryCopies.class, SOURCE), StandardCharsets.UTF_8));
        plain.check(plain.lines().compileC(SOURCE, true), "compile " + SOURCE);
        return List.of(plain.lines().object(SOURCE));
    }
}
