package dev.nativeports.packaging;

import dev.nativeports.classifier.ClassifierJars;
import dev.nativeports.format.archive.JarCopy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import nativeports.runtime.internal.Descriptor;
import nativeports.runtime.internal.SmallPrefix;

/**
 * A jar with the ports' native files taken out of it.
 *
 * @param natives those of the platform that is packaged; all files of the other platforms are dropped
 */
record JarWithoutNatives(Path jar, List<Native> natives) {
    private static final String LIBRARY = "[^/\\\\]+[.](?:so(?:[.][^/\\\\]*)?|dll|dylib)";
    private static final Pattern NATIVE =
            Pattern.compile("(?:.*/)?" + ClassifierJars.PLATFORMS + "([^/]+)/(" + LIBRARY + ")");

    /** A port's folder for a platform also holds its plugins and data, in subfolders. The group is the platform. */
    private static final Pattern OF_A_PLATFORM =
            Pattern.compile("(?:.*/)?" + Descriptor.FOLDER + "[^/]+/((?:linux|windows|macosx)-[^/]+)/.*");

    /**
     * A file that a port or JavaCPP put into the jar.
     *
     * @param stays whether the jar keeps it, because it finds its data only where the program unpacks them together
     */
    record Native(String name, Path file, boolean stays) {}

    /** {@code leftOut} are entries that go nowhere. */
    static JarWithoutNatives of(Path source, String platform, Set<String> leftOut, PackagingContext context)
            throws IOException {
        Path jar = context.stagedFile(String.valueOf(source.getFileName()));
        List<String> names = JarCopy.names(source);
        Set<String> prefixes = names.stream()
                .filter(entry -> entry.endsWith("/" + SmallPrefix.INDEX))
                .map(JarWithoutNatives::folderOf)
                .collect(Collectors.toSet());
        Predicate<String> stays = entry -> prefixes.contains(folderOf(entry));
        JarCopy.write(
                source,
                jar,
                context.timestamp(),
                NATIVE.asMatchPredicate()
                        .and(stays.negate())
                        .or(leftOut::contains)
                        .or(entry -> isForAnother(entry, platform))
                        .negate());
        List<Native> natives = new ArrayList<>();
        try (JarFile in = new JarFile(source.toFile(), false)) {
            for (String entry : names) {
                Matcher name = NATIVE.matcher(entry);
                if (name.matches() && name.group(1).equals(platform) && !leftOut.contains(entry)) {
                    Path file = context.stagedFile(name.group(2));
                    Files.copy(in.getInputStream(in.getEntry(entry)), file, StandardCopyOption.REPLACE_EXISTING);
                    natives.add(new Native(name.group(2), file, stays.test(entry)));
                }
            }
        }
        return new JarWithoutNatives(jar, natives);
    }

    private static String folderOf(String entry) {
        return entry.substring(0, entry.lastIndexOf('/') + 1);
    }

    static boolean isNative(String file) {
        return file.matches(LIBRARY);
    }

    /** Whether {@link #of} would take anything out of the jar. */
    static boolean hasNatives(Path jar, String platform) throws IOException {
        return JarCopy.names(jar).stream()
                .anyMatch(NATIVE.asMatchPredicate().or(entry -> isForAnother(entry, platform)));
    }

    private static boolean isForAnother(String entry, String platform) {
        Matcher name = OF_A_PLATFORM.matcher(entry);
        return name.matches() && !name.group(1).equals(platform);
    }

    static Optional<String> mainClass(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            return Optional.ofNullable(file.getManifest())
                    .map(Manifest::getMainAttributes)
                    .map(attributes -> attributes.getValue(Attributes.Name.MAIN_CLASS));
        }
    }
}
