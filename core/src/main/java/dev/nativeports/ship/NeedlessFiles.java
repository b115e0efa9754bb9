package dev.nativeports.ship;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.spdx.LicenceFiles;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Tells what a running program has no use for among the files of an install. Paths are from its prefix. */
final class NeedlessFiles {
    private static final Pattern SYSTEM_FOLDERS =
            Pattern.compile("(conda-meta|etc/conda|var/(cache|log|run|tmp)|man|docs?"
                    + "|share/(man|info|gtk-doc|help|locale|et|gettext|gir-[^/]*|vala|gdb|bash-completion|zsh|fish|emacs|vim"
                    + "|applications|thumbnailers)"
                    + "|lib[^/]*/(girepository-[^/]*|python[^/]*|perl[^/]*)"
                    + "|(.*/)?(docs?|examples?|tests?|cmake|pkgconfig|aclocal|stubs))/.*");
    private static final Pattern DATA_IF_NAMED = Pattern.compile("(.*/)?(include|samples)(/.*)?");
    private static final Pattern NAMES = Pattern.compile(
            "(?i)(.*/)?([.][^/]*|(readme|changelog|news|authors|makefile)[^/]*"
                    + "|[^/]*[.](h|hh|hpp|hxx|cuh|c|cc|cpp|a|lib|la|o|obj|pc|cmake|m4|pdb|debug|dist|md|rst|pyc?|sh|bat|jar|class))");

    /** A place that a package has to itself. */
    private static final Pattern OWN_PLACE = Pattern.compile("(share|lib(64|exec)?)/[^/]+/.+");

    /** Tools that make jars drop these, and the program would then miss them. */
    private static final Pattern DROPPED =
            Pattern.compile("(.*/)?(([.][^/]*|CVS|RCS|SCCS)/.*|package[.]html|[^/]*[~#%])");

    private static final Pattern PROGRAM_FOLDERS = Pattern.compile("(s?bin|libexec)/.*");
    private static final Pattern LIBRARY = Pattern.compile("(?i).*[.](so([.][0-9]+)*|dylib|bundle|dll)");

    private NeedlessFiles() {}

    /**
     * Headers, what links or builds, programs, manuals and translations. Licences travel by themselves.
     *
     * @param named whether a library leads to it by a path that {@link #isDataWhenNamed}
     */
    static boolean has(String path, Path file, boolean named) throws IOException {
        if (SYSTEM_FOLDERS.matcher(path).matches()
                || (!named
                        && (DATA_IF_NAMED.matcher(path).matches()
                                || NAMES.matcher(path).matches()))
                || DROPPED.matcher(path).matches()
                || LicenceFiles.FOR_JAR.has(path)) {
            return true;
        }
        // A linker's script may have a library's name.
        return LIBRARY.matcher(path).matches()
                ? !Binaries.isBinary(file) || Binaries.read(file).kind() != Binary.Kind.SHARED
                : PROGRAM_FOLDERS.matcher(path).matches()
                        || Trees.isScript(file)
                        || (isExecutable(file) && !isPlugin(path, file));
    }

    /**
     * Whether a path that a library names is data, although its name suggests examples or headers: templates in
     * {@code share/NAME/samples}, or what a compiler inside the library includes.
     */
    static boolean isDataWhenNamed(String path) {
        return OWN_PLACE.matcher(path).matches()
                && !SYSTEM_FOLDERS.matcher(path).matches()
                && DATA_IF_NAMED.matcher(path).matches();
    }

    static boolean isLibrary(String path) {
        return LIBRARY.matcher(path).matches();
    }

    /** Some libraries give their plugins an ending of their own. */
    static boolean isPlugin(String path, Path file) {
        return isLibrary(path) || (isExecutable(file) && Binaries.read(file).kind() == Binary.Kind.SHARED);
    }

    /** Data may begin as a binary does by chance, and is then not marked as a program. */
    private static boolean isExecutable(Path file) {
        return file.toFile().canExecute() && Binaries.isBinary(file);
    }
}
