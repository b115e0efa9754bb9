package dev.nativeports.library;

import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.port.Port;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables that every template of a port may use. Their names are released interface. */
public final class PortVariables {
    private static final Pattern SUFFIX = Pattern.compile("(?:[0-9]++:)?v?[0-9]++(?:[.][0-9]++)*+(.*)");

    private PortVariables() {}

    /** The names, for a port with these direct dependencies. */
    public static Set<String> names(Collection<String> dependencies) {
        Set<String> names = new TreeSet<>(List.of("name", "description", "license", "homepage", "origin", "triplet"));
        names.addAll(versions("", "").keySet());
        dependencies.forEach(name -> names.addAll(versions(name + ".", "").keySet()));
        return names;
    }

    public static Map<String, String> of(InstalledPort installed) {
        Port port = installed.need().port();
        Map<String, String> values = new TreeMap<>(versions("", version(installed)));
        values.put("name", port.name());
        values.put("description", port.about().description());
        values.put("license", Objects.requireNonNullElse(port.about().license(), "not stated"));
        values.put("homepage", Objects.requireNonNullElse(port.about().homepage(), ""));
        values.put("origin", installed.origin().id());
        values.put("triplet", port.triplet().name());
        installed.dependencies().forEach(other -> values.putAll(versionsOf(other)));
        return values;
    }

    /** A port's version as the templates of those who depend on it name it, such as {@code cuda.version.major}. */
    public static Map<String, String> versionsOf(InstalledPort port) {
        return versions(port.name() + ".", version(port));
    }

    /** A version and its parts, each name behind {@code prefix}. A part that is not stated is 0. */
    public static Map<String, String> versions(String prefix, String version) {
        List<BigInteger> parts = LibraryVersions.parts(version);
        List<String> names = List.of("major", "minor", "patch");
        Map<String, String> values = new TreeMap<>();
        values.put(prefix + "version", version);
        for (int i = 0; i < names.size(); i++) {
            values.put(
                    prefix + "version." + names.get(i),
                    i < parts.size() ? parts.get(i).toString() : "0");
        }
        Matcher suffix = SUFFIX.matcher(version);
        values.put(prefix + "version.suffix", suffix.matches() ? suffix.group(1) : "");
        return values;
    }

    private static String version(InstalledPort port) {
        return Objects.requireNonNullElse(port.library().version(), "unknown");
    }
}
