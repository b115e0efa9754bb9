package dev.nativeports.classifier;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.archive.FolderJar;
import dev.nativeports.format.archive.JarCopy;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Moves each target's native files from a project's jar into a jar of their own.
 *
 * <p>The jar plugin leaves a jar alone that is newer than the classes, and cannot know that files were taken out of it.
 * So the whole jar is kept, and put back when it is wanted again.
 *
 * @param kept a folder for the whole jar and for the record of what was made from it
 */
public record ClassifierJars(Path jar, Path kept) {
    /** A regular expression for the folder that holds one for each platform. */
    public static final String PLATFORMS = "(?:META-INF/nativeports/[^/]+|org/bytedeco/javacpp)/";

    /** Splits a jar that is written anew each time, and so need not be kept whole. */
    public static Map<Target, Path> splitForGood(Path jar) throws IOException {
        Path kept = Files.createTempDirectory(jar.resolveSibling(""), ".split");
        try {
            Files.delete(kept);
            return new ClassifierJars(jar, kept).split();
        } finally {
            Trees.delete(kept);
        }
    }

    /** Returns the jar of each target that the project's jar had files for. */
    public Map<Target, Path> split() {
        return Io.get("split " + jar, () -> {
            if (!state(jar).equals(recorded())) {
                join();
                make();
            }
            Map<Target, Path> jars = new EnumMap<>(Target.class);
            Stream.of(Target.values())
                    .filter(target -> Files.exists(jarOf(target)))
                    .forEach(target -> jars.put(target, jarOf(target)));
            return jars;
        });
    }

    /** Undoes an earlier {@link #split}, if there was one. */
    public void join() {
        if (!Files.exists(kept)) {
            return;
        }
        Io.run("restore " + jar, () -> {
            if (recorded().indexOf(Machine.identity(jar)) == 0) {
                Trees.rename(whole(), jar);
            }
            for (Target target : Target.values()) {
                Files.deleteIfExists(jarOf(target));
            }
            Trees.delete(kept);
        });
    }

    private void make() throws IOException {
        Path classes = Files.createDirectories(kept).resolve("classes");
        List<String> names = JarCopy.names(jar);
        Predicate<String> moved = name -> false;
        for (Target target : Target.values()) {
            Predicate<String> own = Pattern.compile(
                            PLATFORMS + Pattern.quote(target.triplet().jarPlatform()) + "/.*")
                    .asMatchPredicate();
            // The jar plugin also packs the empty folders of a target that is no longer built.
            if (names.stream().anyMatch(own.and(name -> !name.endsWith("/")))) {
                JarCopy.write(jar, jarOf(target), FolderJar.TIME, own, manifest(target));
            } else {
                Files.deleteIfExists(jarOf(target));
            }
            moved = moved.or(own);
        }
        JarCopy.write(jar, classes, FolderJar.TIME, moved.negate());
        // In this order, a build that is killed leaves no jar, which the jar plugin makes again, or a recorded one.
        Trees.rename(jar, whole());
        Trees.write(record(), String.join("\n", state(classes)));
        Trees.rename(classes, jar);
    }

    /** Java would derive the main jar's module name from this jar's file name too, and refuse the two in one folder. */
    private Manifest manifest(Target target) {
        String artifact = String.valueOf(jar.getFileName()).replaceFirst("(-[0-9]+([.-].*)?)?[.]jar$", "");
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes()
                .putValue(
                        "Automatic-Module-Name",
                        ("natives_" + artifact + "_" + target.id()).replaceAll("[^A-Za-z0-9]", "_"));
        return manifest;
    }

    private List<String> state(Path main) {
        return Stream.concat(Stream.of(main), Stream.of(Target.values()).map(this::jarOf))
                .map(Machine::identity)
                .toList();
    }

    private List<String> recorded() throws IOException {
        return Files.exists(record()) ? List.of(Files.readString(record()).split("\n", -1)) : List.of();
    }

    /** The jar of one platform's native files, if it lies beside a project's jar. */
    public static List<Path> beside(Path jar, Triplet platform) {
        return Stream.of(Target.values())
                .filter(target -> target.triplet().runsOn(platform))
                .map(target -> jarOf(jar, target))
                .filter(Files::exists)
                .toList();
    }

    private Path jarOf(Target target) {
        return jarOf(jar, target);
    }

    private static Path jarOf(Path jar, Target target) {
        return jar.resolveSibling(
                String.valueOf(jar.getFileName()).replaceFirst("[.]jar$", "") + "-" + target.id() + ".jar");
    }

    private Path whole() {
        return kept.resolve("whole");
    }

    private Path record() {
        return kept.resolve("made");
    }
}
