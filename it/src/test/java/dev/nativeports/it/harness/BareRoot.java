package dev.nativeports.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A root folder that has a jlinked JVM and what its own two binaries link to, and so no C++ library where the JDK needs none. */
public final class BareRoot {
    private final Path root;

    public BareRoot(Path root) throws IOException, InterruptedException {
        this.root = Files.createDirectories(root);
        Path jvm = root.resolve("jvm");
        Run.of(
                        root,
                        Checkout.jdk(25).resolve("bin/jlink").toString(),
                        "--add-modules",
                        "java.base",
                        "--output",
                        jvm.toString())
                .succeeds();
        String linked = Run.of(root, "ldd", jvm + "/bin/java", jvm + "/lib/server/libjvm.so")
                        .succeeds()
                + Run.of(root, "dpkg-query", "--listfiles", "libc6:amd64").succeeds();
        for (String file : Pattern.compile("(?m)(?<=^|\\s)/(usr/)?lib(64|/x86_64-linux-gnu)/[^/\\s]+[.]so[.][0-9]+")
                .matcher(linked)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList()) {
            Path copy = root.resolve(file.substring(1));
            Files.createDirectories(copy.getParent());
            Files.copy(Path.of(file), copy, StandardCopyOption.REPLACE_EXISTING);
        }
        for (String folder : List.of("proc", "dev", "tmp")) {
            Files.createDirectory(root.resolve(folder));
        }
        Files.copy(Checkout.javacppJar(), root.resolve("javacpp.jar"));
    }

    /** Runs a class of a jar in there, with no variable set. */
    public Run java(Path jar, String... arguments) throws IOException {
        return java(Map.of(), jar, arguments);
    }

    /** The same, with only these variables. */
    public Run java(Map<String, String> variables, Path jar, String... arguments) throws IOException {
        Files.copy(jar, root.resolve("app.jar"), StandardCopyOption.REPLACE_EXISTING);
        List<String> command =
                new ArrayList<>(List.of("unshare", "--map-root-user", "--mount", "sh", "-ec", """
                mount --rbind /proc proc; mount --rbind /dev dev
                exec env -i "$@"
                """, "sh"));
        variables.forEach((name, value) -> command.add(name + "=" + value));
        command.addAll(List.of("/usr/sbin/chroot", ".", "/jvm/bin/java", "--enable-native-access=ALL-UNNAMED"));
        command.addAll(List.of("-cp", "app.jar:javacpp.jar"));
        command.addAll(List.of(arguments));
        return new Run(root, Map.of(), command);
    }
}
