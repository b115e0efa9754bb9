package dev.nativeports.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** JVMs of other platforms, fetched once into the user's cache, and the commands that start them here. */
public final class ForeignJvms {
    private ForeignJvms() {}

    /** Debian's arm64 JVM under qemu-user. */
    public static List<String> arm64() throws IOException, InterruptedException {
        Path root = Kept.folder(
                "arm64-jvm",
                stage -> unpackArm64(stage, "get download openjdk-17-jre-headless libc6 libstdc++6 libgcc-s1 zlib1g"));
        return List.of(
                "qemu-aarch64",
                "-L",
                root.toString(),
                root.resolve("usr/lib/jvm/java-17-openjdk-arm64/bin/java").toString(),
                "-Xint",
                "-XX:+UseSerialGC");
    }

    /** conda-forge's Windows JDK under Wine, with its Windows folders in {@code prefix}. */
    public static List<String> windows(Path prefix) throws IOException, InterruptedException {
        Path root = Kept.conda("windows-jvm", "--no-deps", "--platform", "win-64", "openjdk=17");
        // The overrides keep Wine from offering downloads and from writing desktop menus.
        return List.of(
                "env",
                "WINEPREFIX=" + prefix,
                "WINEDEBUG=-all",
                "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=",
                "wine",
                root.resolve("Library/lib/jvm/bin/java.exe").toString(),
                "-XX:+UseSerialGC");
    }

    /** Runs a project that lies below {@code folder}. Relative paths mean the same to a Windows JVM. */
    public static Run run(List<String> java, String separator, Path folder, Project project, String main)
            throws IOException {
        Files.copy(Checkout.javacppJar(), folder.resolve("javacpp.jar"), StandardCopyOption.REPLACE_EXISTING);
        List<String> command = new ArrayList<>(java);
        command.addAll(List.of(
                "-Dorg.bytedeco.javacpp.cachedir=extracted",
                "-cp",
                folder.relativize(project.jar()) + separator + "javacpp.jar",
                main));
        return new Run(folder, Map.of(), command);
    }

    /** Unpacks what a script downloads with {@code get}, which is apt-get. Private package lists leave the machine's own apt as it is. */
    static void unpackArm64(Path root, String download) throws IOException, InterruptedException {
        Path work = root.resolveSibling("");
        Files.createDirectories(work.resolve("lists/partial"));
        // A source with no arm64 packages fails the update, though the download does not need it.
        Run.of(work, "sh", "-c", """
                        get() {
                            apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1 \\
                                -o Dir::State::status=/dev/null -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" "$@"
                        }
                        get update
                        %s && for deb in $(find . -name '*.deb'); do dpkg-deb -x "$deb" root || exit; done
                        """.formatted(download)).succeeds();
        confineLinks(root);
    }

    /** The JVM's configuration is absolute links, which would lead to this machine's files. */
    private static void confineLinks(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path link : files.filter(Files::isSymbolicLink).toList()) {
                Path target = Files.readSymbolicLink(link);
                if (target.isAbsolute()) {
                    Files.delete(link);
                    Files.createSymbolicLink(link, link.getParent().relativize(Path.of(root + target.toString())));
                }
            }
        }
    }
}
