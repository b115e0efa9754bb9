package dev.nativeports.model;

import java.util.List;
import java.util.Locale;

/**
 * A target platform, by vcpkg's names and meanings.
 *
 * @param architecture vcpkg's name: x64, x86, arm64, arm, ppc64le and so on
 * @param system linux, windows, mingw, osx and so on
 */
public record Triplet(String name, String architecture, String system, Linkage linkage) {

    public static Triplet parse(String name) {
        List<String> words = List.of(name.split("-", -1));
        if (words.size() < 2) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + name + "' is not a triplet")
                    .hint("use a name such as x64-linux-dynamic");
        }
        boolean dynamic = words.contains("dynamic") || (words.get(1).equals("windows") && !words.contains("static"));
        return new Triplet(name, words.get(0), words.get(1), dynamic ? Linkage.DYNAMIC : Linkage.STATIC);
    }

    /** The platform that this JVM runs on, with shared libraries. */
    public static Triplet host() {
        String arch = System.getProperty("os.arch", "");
        String os = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
        String architecture = switch (arch) {
            case "amd64", "x86_64" -> "x64";
            case "aarch64" -> "arm64";
            case "i386", "i686" -> "x86";
            default -> arch;
        };
        if (os.startsWith("windows")) {
            return parse(architecture + "-windows");
        }
        return parse(architecture + "-" + (os.startsWith("mac") ? "osx" : os) + "-dynamic");
    }

    public boolean isLinux() {
        return system.equals("linux");
    }

    public boolean isWindows() {
        return system.equals("windows") || system.equals("mingw") || system.equals("uwp");
    }

    public boolean isMac() {
        return system.equals("osx");
    }

    /** Whether code for this triplet runs on the other's machine. */
    public boolean runsOn(Triplet other) {
        return javacppPlatform().equals(other.javacppPlatform());
    }

    /** The processor as GNU tools name it. */
    public String gnuArchitecture() {
        return switch (architecture) {
            case "x64" -> "x86_64";
            case "x86" -> "i686";
            case "arm64" -> "aarch64";
            case "ppc64le" -> "powerpc64le";
            default -> architecture;
        };
    }

    /** The prefix of GNU cross tools, such as {@code aarch64-linux-gnu}. */
    public String gnuTarget() {
        if (isWindows()) {
            return gnuArchitecture() + "-w64-mingw32";
        }
        return gnuArchitecture()
                + (isMac() ? "-apple-darwin" : "-" + system + "-gnu" + (architecture.equals("arm") ? "eabihf" : ""));
    }

    /** JavaCPP's name, such as {@code linux-x86_64}. */
    public String javacppPlatform() {
        String os = isWindows() ? "windows" : isMac() ? "macosx" : system;
        return os + "-"
                + switch (architecture) {
                    case "x64" -> "x86_64";
                    case "arm" -> "armhf";
                    default -> architecture;
                };
    }

    @Override
    public String toString() {
        return name;
    }
}
