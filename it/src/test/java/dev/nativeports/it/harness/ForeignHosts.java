package dev.nativeports.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Maven itself on the JDKs of other platforms, with their own compilers. It is offline, so its plugins must be there. */
public final class ForeignHosts {
    private static final String ARM64_JDK = "usr/lib/jvm/java-17-openjdk-arm64";

    /** With no change to the machine's kernel, one arm64 program can start another only through a script. */
    private static final String EMULATE = """
            find root/usr/bin root/usr/lib/gcc root/usr/lib/jvm -type f -perm -u+x ! -name '*.so*' | while read -r file; do
                [ "$(head -c 4 "$file" | tail -c 3)" = ELF ] || continue
                mv "$file" "$file.arm64"
                printf '#!/bin/sh\\nexec qemu-aarch64 -L "%s" -0 "$0" "%s" "$@"\\n' "$1" "$1/${file#root/}.arm64" >"$file"
                chmod +x "$file"
            done
            """;

    private ForeignHosts() {}

    /** The release that runs there. Debian's own is links into this machine's folders. */
    public static Path maven() throws Exception {
        return Mavens.home("3.9.16");
    }

    /** The files of Debian for arm64, with its JDK, g++ and zlib. */
    public static Path arm64Root() throws IOException, InterruptedException {
        String name = "arm64-host";
        return Kept.folder(name, stage -> {
            ForeignJvms.unpackArm64(
                    stage,
                    "mkdir -p archives/partial && get install -y --download-only --no-install-recommends g++ zlib1g-dev"
                            + " && get download openjdk-17-jre-headless openjdk-17-jdk-headless");
            Run.of(
                            stage.resolveSibling(""),
                            "sh",
                            "-ec",
                            EMULATE,
                            "sh",
                            Checkout.KEPT.resolve(name).toString())
                    .succeeds();
        });
    }

    /** Runs Maven there, and every program under qemu-user. */
    public static Run onArm64(Project project, String... arguments) throws Exception {
        Path root = arm64Root();
        // qemu shows the root's files at their usual places to open and stat, but not to statx.
        return project.maven(maven())
                .env("LD_LIBRARY_PATH", root.resolve("lib/aarch64-linux-gnu").toString())
                .jdk(root.resolve(ARM64_JDK))
                .env("PATH", root.resolve("usr/bin") + ":/usr/bin:/bin")
                .mvn(Stream.concat(Stream.of("-o", "-V"), Stream.of(arguments)).toArray(String[]::new));
    }

    /** The folder with the programs of conda-forge's MinGW-w64 for Windows. */
    public static Path mingw() throws IOException, InterruptedException {
        return Kept.conda("windows-gcc", "--platform", "win-64", "m2w64-gcc=5.3.0")
                .resolve("Library/mingw-w64/bin");
    }

    /**
     * Runs Maven under Wine. Wine spells PATH in capitals, so a batch file gives it the spelling, quotes and rubbish of a
     * real one.
     *
     * @param tools the folders to put on it
     * @param arguments as cmd.exe reads them
     */
    public static Run onWindows(Project project, List<Path> tools, String arguments) throws Exception {
        List<String> wine = ForeignJvms.windows(Checkout.ROOT.resolve("it/target/wine"));
        int java = wine.indexOf("wine") + 1;
        Path maven = maven();
        project.write(
                "build.bat",
                String.join(
                        "\r\n",
                        "@echo off",
                        "set PATH=",
                        "set Path=C:\\windows\\system32;C:\\what?"
                                + tools.stream()
                                        .map(folder -> ";\"" + windows(folder) + "\"")
                                        .collect(Collectors.joining()),
                        String.join(
                                " ",
                                windows(Path.of(wine.get(java))),
                                "-XX:+UseSerialGC -XX:TieredStopAtLevel=1",
                                "-cp " + windows(launcher(maven)),
                                "-Dclassworlds.conf=" + windows(maven.resolve("bin/m2.conf")),
                                "-Dmaven.home=" + windows(maven),
                                "-Dmaven.multiModuleProjectDirectory=.",
                                "org.codehaus.plexus.classworlds.launcher.Launcher -B -o -V",
                                "-Dmaven.repo.local=" + windows(Checkout.LOCAL_REPOSITORY),
                                arguments),
                        ""));
        List<String> command = new ArrayList<>(wine.subList(0, java));
        command.addAll(List.of("cmd", "/c", "build.bat"));
        return project.run(command);
    }

    /** A path as programs under Wine know it. */
    public static String windows(Path path) {
        return "Z:" + path.toString().replace('/', '\\');
    }

    private static Path launcher(Path maven) throws IOException {
        try (Stream<Path> files = Files.list(maven.resolve("boot"))) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
