package nativeports.runtime;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The machine that runs the program. */
final class Platform {
    private Platform() {}

    /** JavaCPP's name for it, such as {@code linux-x86_64}. */
    static String name() {
        return name(System.getProperty("os.name", ""), System.getProperty("os.arch", ""));
    }

    static String name(String osName, String osArch) {
        String os = osName.toLowerCase(Locale.ROOT);
        String system = os.startsWith("windows") ? "windows" : os.startsWith("mac") ? "macosx" : os;
        switch (osArch) {
            case "amd64":
                return system + "-x86_64";
            case "aarch64":
                return system + "-arm64";
            case "i386":
            case "i686":
                return system + "-x86";
            case "arm":
                return system + "-armhf";
            default:
                return system + "-" + osArch;
        }
    }

    static boolean isWindows() {
        return File.separatorChar == '\\';
    }

    /** The items of a system property that is written like PATH. */
    static List<Path> paths(String property) {
        List<Path> paths = new ArrayList<>();
        for (String item : System.getProperty(property, "").split(File.pathSeparator, -1)) {
            path(item).ifPresent(paths::add);
        }
        return paths;
    }

    /** Empty for no text, and for a name that this machine's file system or locale cannot express. */
    static Optional<Path> path(String text) {
        try {
            return text.isEmpty()
                    ? Optional.empty()
                    : Optional.of(Paths.get(text).toAbsolutePath());
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** The first file of that name in the folders. */
    static Optional<Path> find(List<Path> folders, String name) {
        for (Path folder : folders) {
            Optional<Path> file = path(folder + File.separator + name).filter(Files::isRegularFile);
            if (file.isPresent()) {
                return file;
            }
        }
        return Optional.empty();
    }

    /** The file that a path leads to, or the path itself when it leads nowhere. */
    static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            return file;
        }
    }
}
