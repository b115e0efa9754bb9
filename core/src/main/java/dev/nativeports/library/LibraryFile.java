package dev.nativeports.library;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One library of an install.
 *
 * @param name the portfile's name for it, without prefix or suffix
 * @param link what the linker takes: a shared library, an archive or an import library
 * @param runtime what the loader takes; absent for an archive, and for a stub that serves linking only
 * @param soname the name by which other binaries ask for it; present for a stub too
 */
public record LibraryFile(
        String name,
        Path link,
        @Nullable Path runtime,
        @Nullable String soname) {

    /** Whether this only satisfies the linker, and so must never be in an rpath, a jar or a package. */
    public boolean isStub() {
        return runtime == null && soname != null;
    }

    /** The name of the file that {@code -l} finds. */
    public String linkName() {
        return String.valueOf(link.getFileName()).replaceFirst("[.]so[.].*", ".so");
    }

    /** The name of the file that the loader looks for. A Mach-O install name is a path. */
    public String loadedName() {
        return soname == null ? String.valueOf(code().getFileName()) : soname.substring(soname.lastIndexOf('/') + 1);
    }

    /** The file that holds the code: the shared library, or else the archive. */
    public Path code() {
        return runtime == null ? link : runtime;
    }
}
