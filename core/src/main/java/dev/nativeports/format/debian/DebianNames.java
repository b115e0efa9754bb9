package dev.nativeports.format.debian;

import dev.nativeports.format.version.LibraryVersions;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names and versions as Debian's policy wants them. */
public final class DebianNames {
    private static final Pattern VERSION =
            Pattern.compile("(?:[0-9]++:)?v?([0-9]++(?:[.][0-9]++)*+)(.*)", Pattern.DOTALL);
    private static final Pattern BEFORE_RELEASE =
            Pattern.compile("[._]?(alpha|beta|rc|cr|pre|dev|snapshot|milestone|[abm][0-9]).*|~.*|-[a-z].*");
    private static final Pattern AFTER_RELEASE = Pattern.compile("-(final|ga|release|sp|p|post|patch)(?![a-z]).*");
    private static final Pattern SONAME = Pattern.compile("(.+)[.]so[.](.+)|(.+)-([0-9].*)[.]so");

    private DebianNames() {}

    /** A soname as the {@code shlibs} file splits it. */
    public record Soname(String library, String version) {
        public static Optional<Soname> parse(String soname) {
            Matcher parts = SONAME.matcher(soname);
            if (!parts.matches()) {
                return Optional.empty();
            }
            int first = parts.group(1) == null ? 3 : 1;
            return Optional.of(new Soname(parts.group(first), parts.group(first + 1)));
        }
    }

    /** Debian's name for a processor that has this name in a triplet. */
    public static String architecture(String processor) {
        return switch (processor) {
            case "x64" -> "amd64";
            case "x86" -> "i386";
            case "arm" -> "armhf";
            case "ppc64le" -> "ppc64el";
            default -> processor;
        };
    }

    /** An upstream version in which a pre-release sorts below its release, and anything later above it. */
    public static String upstreamVersion(String version) {
        String text =
                version.strip().toLowerCase(Locale.ROOT).replaceFirst("^([0-9]{4})-([0-9]{2})-([0-9]{2})", "$1.$2.$3");
        Matcher parts = VERSION.matcher(text);
        if (!parts.matches()) {
            return "0~" + allowed(text);
        }
        String suffix = parts.group(2);
        String rest = allowed(suffix.replaceFirst("^[-._~+]", "").replace("-snapshot", "~snapshot"));
        if (BEFORE_RELEASE.matcher(suffix).matches()
                && !AFTER_RELEASE.matcher(suffix).matches()) {
            return parts.group(1) + "~" + rest;
        }
        return parts.group(1) + (suffix.matches("[-._+].+") ? "+" : "") + rest;
    }

    /** The package that holds a shared library: {@code libuv.so.1} is in libuv1, {@code libnl-3.so.200} in libnl-3-200. */
    public static String libraryPackage(String soname) {
        return packageName(Soname.parse(soname)
                .map(name -> name.library() + (name.library().matches(".*[0-9]") ? "-" : "") + name.version())
                .orElse(soname.replaceFirst("[.]so$", "")));
    }

    public static String packageName(String name) {
        String plain =
                name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9.+]+", "-").replaceAll("^[.+-]+|-$", "");
        return plain.length() < 2 ? plain + "-java" : plain;
    }

    private static String allowed(String text) {
        return text.replaceAll("[^a-z0-9.+~]+", ".");
    }

    /** The numbers of the upstream version in a package's. What follows "really" is the truth after a step back. */
    public static Optional<String> libraryVersion(String version) {
        return Optional.of(LibraryVersions.parts(version.replaceFirst(".*[+~.]really", "")))
                .filter(parts -> !parts.isEmpty())
                .map(parts -> parts.stream().map(String::valueOf).collect(Collectors.joining(".")));
    }

    /** A guess at the package with the headers of a shared library's package. */
    public static String likelyDevelopmentPackage(String library) {
        return library.replaceFirst("((-[0-9][0-9.]*)+|[0-9][0-9.]*)(t64)?$", "") + "-dev";
    }
}
