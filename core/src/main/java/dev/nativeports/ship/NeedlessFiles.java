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
                    + "|lib[^/]*/(girepository-[^/]*|python[^/]*|perl[^/]*|[^/]*[.](dist|egg)-info)"
                    + "|(.*/)?(docs?|examples?|tests?|cmake|pkgconfig|aclocal|stubs))/.*");
    private static final Pattern DATA_IF_NAMED = Pattern.compile("(.*/)?(include|samples)(/.*)?");
    private static final Pattern NAMES =
            Pattern.compile("(?i)(.*/)?((?-i:README|NEWS|AUTHORS|Change[Ll]og|CHANGELOG|Makefile)([.][^/]*)?"
                    + "|[^/]*[.](h|hh|hpp|hxx|cuh|c|cc|cpp|a|lib|la|o|obj|pc|cmake|m4|pdb|debug|dist|md|rst))");

    /** A library may interpret these, or keep its settings in them. */
    private static final Pattern SCRIPTS_AND_HIDDEN =
            Pattern.compile("(?i)(.*/)?([.].*|[^/]*([.](pyc?|sh|bat|jar|class)|~))");

    /** A place that a package has to itself. */
    private static final Pattern OWN_PLACE = Pattern.compile("(share|etc|lib(64|exec)?)/.+");

    private static final Pattern PROGRAM_FOLDERS = Pattern.compile("(s?bin|libexec)/.*");
    private static final Pattern LIBRARY = Pattern.compile("(?i).*[.](so([.][0-9]+)*|dylib|bundle|dll)");

    private NeedlessFiles() {}

    /** How sure it is that a library reads a file, the least first. */
    enum Evidence {
        /** It is only in the library's package. */
        NONE,
        /** The library names it, or a folder that it is in. */
        NAMED,
        /** That path suggests headers or examples itself, as {@code share/NAME/samples} does, or the port lists the file. */
        CERTAIN;

        /** For the files that a library means by a path. What a project's own code installs there is all wanted. */
        static Evidence of(String path, boolean ownCode) {
            if (!OWN_PLACE.matcher(path).matches()
                    || SYSTEM_FOLDERS.matcher(path + "/").matches()) {
                return NONE;
            }
            return ownCode || DATA_IF_NAMED.matcher(path).matches() ? CERTAIN : NAMED;
        }
    }

    /** Headers, what links or builds, programs, manuals and translations. Licences travel by themselves. */
    static boolean has(String path, Path file, Evidence evidence) throws IOException {
        if ((evidence != Evidence.CERTAIN
                        && (SYSTEM_FOLDERS.matcher(path).matches()
                                || NAMES.matcher(path).matches()))
                || (evidence == Evidence.NONE
                        && (DATA_IF_NAMED.matcher(path).matches() || LicenceFiles.FOR_JAR.has(path)))) {
            return true;
        }
        if (LIBRARY.matcher(path).matches()) {
            // A linker's script may have a library's name.
            return !Binaries.isBinary(file) || Binaries.read(file).kind() != Binary.Kind.SHARED;
        }
        return PROGRAM_FOLDERS.matcher(path).matches()
                || (isExecutable(file) && !isPlugin(path, file))
                || (evidence == Evidence.NONE
                        && (SCRIPTS_AND_HIDDEN.matcher(path).matches() || Trees.isScript(file)));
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
