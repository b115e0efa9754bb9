package nativeports.runtime.internal;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The machine that runs the program. */
final class Platform {
    private static final boolean MUSL = text("/proc/self/maps").contains("/ld-musl-");

    private Platform() {}

    /** The folders of a jar that can serve it, the best first. They have JavaCPP's names, such as {@code linux-x86_64}. */
    static List<String> folders() {
        String name = name(System.getProperty("os.name", ""), System.getProperty("os.arch", ""));
        return isMusl() ? Arrays.asList(name + "-musl", name) : Collections.singletonList(name);
    }

    static boolean isMusl() {
        return MUSL;
    }

    /** A small file's text, or none if it cannot be read. Unlike a channel, a stream survives an interrupt. */
    static String text(String file) {
        try (InputStream in = new FileInputStream(file)) {
            return new String(bytes(in), StandardCharsets.UTF_8);
        } catch (IOException e) {
            return "";
        }
    }

    static byte[] bytes(InputStream in) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] buffer = new byte[8192];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            bytes.write(buffer, 0, count);
        }
        return bytes.toByteArray();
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

    static boolean isLinux() {
        return System.getProperty("os.name", "").startsWith("Linux");
    }

    static boolean isWindows() {
        return File.separatorChar == '\\';
    }

    /** The items of a system property that is written like PATH. */
    static List<Path> paths(String property) {
        List<Path> paths = new ArrayList<>();
        for (String item : System.getProperty(property, "").split(File.pathSeparator, -1)) {
            Optional<Path> path = path(item);
            if (path.isPresent()) {
                paths.add(path.get());
            }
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
            Optional<Path> file = path(folder + File.separator + name);
            if (file.isPresent() && Files.isRegularFile(file.get())) {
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
