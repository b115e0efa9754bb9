package dev.nativeports.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A jar with the ports' native files taken out of it.
 *
 * @param natives those of the platform that is packaged; the other platforms' are dropped
 */
record SplitJar(Path jar, List<Native> natives) {
    /** A regular expression for the folder that holds one for each platform. Its group is the port. */
    static final String PLATFORMS = "(?:META-INF/nativeports/([^/]+)|org/bytedeco/javacpp)/";

    private static final Pattern NATIVE =
            Pattern.compile("(?:.*/)?" + PLATFORMS + "([^/]+)/([^/\\\\]+[.](?:so(?:[.][^/\\\\]*)?|dll|dylib))");

    /** A file that a port put into the jar. JavaCPP's own has no port. */
    record Native(String port, String name, Path file) {}

    static SplitJar of(Path source, String platform, PackageWork work) throws IOException {
        Path jar = work.staging().file(String.valueOf(source.getFileName()));
        JarCopy.write(
                source,
                jar,
                work.settings().timestamp(),
                NATIVE.asMatchPredicate().negate());
        List<Native> natives = new ArrayList<>();
        try (JarFile in = new JarFile(source.toFile(), false)) {
            for (String entry : JarCopy.names(source)) {
                Matcher name = NATIVE.matcher(entry);
                if (name.matches() && name.group(2).equals(platform)) {
                    Path file = work.staging().file(name.group(3));
                    Files.copy(in.getInputStream(in.getEntry(entry)), file, StandardCopyOption.REPLACE_EXISTING);
                    natives.add(new Native(Objects.requireNonNullElse(name.group(1), ""), name.group(3), file));
                }
            }
        }
        return new SplitJar(jar, natives);
    }

    static boolean hasNatives(Path jar) throws IOException {
        return JarCopy.names(jar).stream().anyMatch(NATIVE.asMatchPredicate());
    }

    static Optional<String> mainClass(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            return Optional.ofNullable(file.getManifest())
                    .map(Manifest::getMainAttributes)
                    .map(attributes -> attributes.getValue(Attributes.Name.MAIN_CLASS));
        }
    }
}
