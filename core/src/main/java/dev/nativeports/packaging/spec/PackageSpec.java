package dev.nativeports.packaging.spec;

import dev.nativeports.library.InstalledPort;
import dev.nativeports.prefix.FileTree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One package, described independently of deb and rpm.
 *
 * @param kind what it is, such as "shared library"
 * @param contents a sentence on what it holds
 * @param licences the texts that go into its own folder of documents, by name
 * @param offered by soname, the libraries that it offers every program, with the symbol versions that they define
 */
public record PackageSpec(
        PackageSubject subject,
        Role role,
        String name,
        String kind,
        String contents,
        FileTree files,
        Map<String, Path> licences,
        Map<String, List<String>> offered,
        Needs needs) {

    public enum Role {
        RUNTIME,
        DEVELOPMENT,
        APPLICATION
    }

    /** Which versions of another package of the same build will do. */
    public enum Bound {
        SAME,
        AT_LEAST,
        ANY
    }

    public record Relation(PackageSpec other, Bound bound) {}

    /**
     * What must be installed with a package.
     *
     * @param libraries by soname, those that no package of this build has, with the symbol versions that are used
     * @param optional the sonames among them that may well be installed by other means than a package
     * @param found the sonames of the ports that were found on this machine
     * @param headers the ports whose headers must come from the distribution
     * @param java the oldest release of Java that will do; absent for a package with no classes
     */
    public record Needs(
            List<Relation> packages,
            Map<String, List<String>> libraries,
            Set<String> optional,
            Set<String> found,
            List<InstalledPort> headers,
            @Nullable Integer java) {
        public Needs withJava(int release) {
            return new Needs(packages, libraries, optional, found, headers, release);
        }

        public static Needs ofHeaders(List<Relation> packages, List<InstalledPort> headers) {
            return new Needs(packages, Map.of(), Set.of(), Set.of(), headers, null);
        }
    }
}
