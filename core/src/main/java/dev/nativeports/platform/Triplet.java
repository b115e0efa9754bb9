package dev.nativeports.platform;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.WordLists;
import dev.nativeports.process.Machine;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A target platform, by vcpkg's names and meanings.
 *
 * @param architecture vcpkg's name: x64, x86, arm64, arm, ppc64le and so on
 * @param system linux, windows, mingw, osx and so on
 */
public record Triplet(String name, String architecture, String system, Linkage linkage) {

    /** The processors that vcpkg's triplets name. */
    public static final List<String> ARCHITECTURES = WordLists.of("""
            x86 x64 arm arm64 arm64ec wasm32 mips64 ppc64le s390x riscv32 riscv64 loongarch32 loongarch64""");
    /** The systems that vcpkg's triplets name. Each is also an identifier in platform expressions. */
    public static final List<String> SYSTEMS = WordLists.of("""
            windows mingw uwp xbox linux osx ios tvos watchos visionos android emscripten freebsd openbsd netbsd
            solaris qnx vxworks ohos""");

    /** The words that a platform such as {@code x64-linux} is made of. */
    public static List<String> words() {
        return Stream.concat(ARCHITECTURES.stream(), SYSTEMS.stream()).toList();
    }

    /** Reads a name as vcpkg's own triplets use it. A script in {@code overlay-triplets} may give it another meaning. */
    public static Triplet parse(String name) {
        if (!name.matches("[a-z0-9][a-z0-9_.-]*")) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + name + "' is not a triplet")
                    .hint("use a name in lower case, such as x64-linux-dynamic");
        }
        List<String> words = List.of(name.split("-", -1));
        String system =
                words.stream().filter(SYSTEMS::contains).findFirst().orElse(words.get(Math.min(1, words.size() - 1)));
        boolean dynamic = words.contains("dynamic")
                || (List.of("windows", "uwp", "xbox").contains(system) && !words.contains("static"));
        String architecture = words.get(0).matches("armv[67]") ? "arm" : words.get(0);
        return new Triplet(name, architecture, system, dynamic ? Linkage.DYNAMIC : Linkage.STATIC);
    }

    /** Refuses a name that says no known processor and system, unless it is this machine's. */
    public void requireKnown() {
        if ((!ARCHITECTURES.contains(architecture) || !SYSTEMS.contains(system)) && !name.equals(host().name())) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + name + "' is not a known triplet")
                    .evidence("processors: " + String.join(", ", ARCHITECTURES))
                    .evidence("systems: " + String.join(", ", SYSTEMS))
                    .hint("use a name such as x64-linux-dynamic, or define it in \"overlay-triplets\"");
        }
    }

    /** Whether the C runtime is linked statically, as in {@code x64-windows-static} but not its {@code -md} form. */
    public boolean hasStaticRuntime() {
        List<String> words = List.of(name.split("-", -1));
        return (system.equals("windows") || system.equals("xbox")) && words.contains("static") && !words.contains("md");
    }

    /** The platform that this JVM runs on, with shared libraries. */
    public static Triplet host() {
        String arch = Machine.architecture();
        String os = Machine.systemName().toLowerCase(Locale.ROOT);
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

    /** Whether the C library is musl, as in {@code x64-linux-musl-dynamic}. */
    public boolean isMusl() {
        return isLinux() && List.of(name.split("-", -1)).contains("musl");
    }

    public boolean isWindows() {
        return system.equals("windows") || system.equals("mingw") || system.equals("uwp") || system.equals("xbox");
    }

    public boolean isMac() {
        return system.equals("osx");
    }

    /** Whether each word of a portfile's platform, such as {@code x64-linux} or {@code mingw}, describes it. */
    public boolean fits(String platform) {
        List<String> words = List.of(architecture, system, isWindows() ? "windows" : isMusl() ? "musl" : system);
        return words.containsAll(List.of(platform.split("-", -1)));
    }

    /** Whether code for this triplet runs on the other's machine. */
    public boolean runsOn(Triplet other) {
        return jarPlatform().equals(other.jarPlatform());
    }

    /** Whether MinGW's code serves. It can call a DLL of Microsoft's compiler, but cannot be linked with a static library of it. */
    public boolean takesMingwCode(Triplet host) {
        return system.equals("mingw") || (system.equals("windows") && runsOn(host) && linkage == Linkage.DYNAMIC);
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

    /** The processor as Apple's tools name it. */
    public String appleArchitecture() {
        return architecture.equals("x64") ? "x86_64" : architecture;
    }

    /** The prefix of GNU cross tools, such as {@code aarch64-linux-gnu}. */
    public String gnuTarget() {
        if (isWindows()) {
            return gnuArchitecture() + "-w64-mingw32";
        }
        return gnuArchitecture()
                + (isMac()
                        ? "-apple-darwin"
                        : "-" + system + (isMusl() ? "-musl" : "-gnu") + (architecture.equals("arm") ? "eabihf" : ""));
    }

    /** The name of its folders in a jar: JavaCPP's, which has no word for musl. */
    public String jarPlatform() {
        return javacppPlatform() + (isMusl() ? "-musl" : "");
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
