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
    private static final Pattern FOLDERS = Pattern.compile("(conda-meta|etc/conda|man|docs?"
            + "|share/(man|info|gtk-doc|help|locale|et|gettext|gir-[^/]*|vala|gdb|bash-completion|zsh|fish|emacs|vim"
            + "|applications|thumbnailers)"
            + "|lib[^/]*/(girepository-[^/]*|python[^/]*|perl[^/]*)"
            + "|(.*/)?(include|docs?|examples?|samples|tests?|cmake|pkgconfig|aclocal|stubs))/.*");
    private static final Pattern NAMES = Pattern.compile(
            "(?i)(.*/)?([.][^/]*|(readme|changelog|news|authors|makefile)[^/]*"
                    + "|[^/]*[.](h|hh|hpp|hxx|cuh|c|cc|cpp|a|lib|la|o|obj|pc|cmake|m4|pdb|debug|dist|md|rst|pyc?|sh|bat|jar|class))");

    /** Tools that make jars drop these, and the program would then miss them. */
    private static final Pattern DROPPED =
            Pattern.compile("(.*/)?(([.][^/]*|CVS|RCS|SCCS)/.*|package[.]html|[^/]*[~#%])");

    private static final Pattern PROGRAM_FOLDERS = Pattern.compile("(s?bin|libexec)/.*");
    private static final Pattern LIBRARY = Pattern.compile("(?i).*[.](so([.][0-9]+)*|dylib|bundle|dll)");

    private NeedlessFiles() {}

    /** Headers, what links or builds, programs, manuals and translations. Licences travel by themselves. */
    static boolean has(String path, Path file) throws IOException {
        if (FOLDERS.matcher(path).matches()
                || NAMES.matcher(path).matches()
                || DROPPED.matcher(path).matches()
                || LicenceFiles.FOR_JAR.has(path)) {
            return true;
        }
        // A linker's script may have a library's name.
        return LIBRARY.matcher(path).matches()
                ? !Binaries.isBinary(file) || Binaries.read(file).kind() != Binary.Kind.SHARED
                : PROGRAM_FOLDERS.matcher(path).matches() || Trees.isScript(file) || isProgram(file);
    }

    static boolean isLibrary(String path) {
        return LIBRARY.matcher(path).matches();
    }

    /** Data may begin as a binary does by chance, and is then not marked as a program. */
    private static boolean isProgram(Path file) {
        return file.toFile().canExecute() && Binaries.isBinary(file);
    }
}
