package nativeports.runtime.internal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;

/**
 * One build of a port's bindings, for comparison with another. Of two on a class path only the first one's classes are
 * loaded, so they must have all that code compiled against the second uses. The plugin compares them too, so that a build
 * fails before its program would.
 */
public final class BindingsBuild {
    public static final String REMEDY =
            "build both with one version of the library, let one module depend on the other so"
                    + " that it reuses its bindings, or give one a packagePrefix";

    /**
     * Starts what a port records of a dependency that its jar lacks: in the descriptor the version that it was built
     * against, and beside it that layout.
     */
    public static final String AGAINST = "against";

    /** In a descriptor, the version of the port whose fallback was used, as {@code 1.2#3}. */
    public static final String PORT_VERSION = "portVersion";

    /** In a descriptor, the sources that the port allows, if the machine's copy is not among them. */
    public static final String ONLY_FROM = "onlyFrom";

    /** In the descriptor of such a port, the {@link #checksum} of its first library. A patch may leave the size as it was. */
    public static final String CHECKSUM = "checksum";

    /** The {@link #revision} of a build for which any copy of the library will do. */
    public static final int ANY_COPY = -1;

    private static final String REBUILD =
            "build the older of the two jars again with the other's version of the plugin";

    private static final int SHOWN = 5;

    private final String version;
    private final Layout layout;

    /** The port-version of a port that refuses the machine's copies, as one with a patch does. */
    private final int revision;

    /** {@code version} is the library's, and empty if unknown. */
    public BindingsBuild(String version, int revision, Layout layout) {
        this.revision = revision;
        this.version = version;
        this.layout = layout;
    }

    public static BindingsBuild of(Descriptor descriptor) {
        return new BindingsBuild(descriptor.get("version").orElse(""), revision(descriptor), Layout.of(descriptor));
    }

    public static String checksum(Path library) throws IOException {
        CRC32 sum = new CRC32();
        try (FileChannel file = FileChannel.open(library)) {
            sum.update(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()));
        }
        return Long.toHexString(sum.getValue());
    }

    private static int revision(Descriptor descriptor) {
        if (!descriptor.has(ONLY_FROM)) {
            return ANY_COPY;
        }
        String port = descriptor.get(PORT_VERSION).orElse("");
        int hash = port.indexOf('#');
        return hash < 0 ? 0 : Integer.parseInt(port.substring(hash + 1));
    }

    /** Why this build cannot stand in for one that comes after it; nothing if it can. */
    public List<String> conflictsWith(BindingsBuild later) {
        List<String> reasons = new ArrayList<>();
        if (!version.equals(later.version)) {
            reasons.add("the first is for version " + known(version) + " and the second for " + known(later.version));
        } else if (revision < later.revision) {
            reasons.add("the second allows only its own build of the library (port-version " + later.revision
                    + "), and the first has " + (revision == ANY_COPY ? "another copy" : "port-version " + revision));
        }
        list("these constants differ", layout.differences(Layout.CONSTANT, later.layout), reasons);
        list("these sizes and offsets differ", layout.differences(Layout.MEMBER, later.layout), reasons);
        Set<String> lacking = later.declarations();
        lacking.removeAll(declarations());
        list("the first lacks these, or has them with other types", new ArrayList<>(lacking), reasons);
        return reasons;
    }

    /** The functions and members that a user's code can name. How C is reached does not count. */
    private Set<String> declarations() {
        Set<String> found = new LinkedHashSet<>();
        for (LayoutLine line : layout.lines()) {
            String name = line.name;
            String[] words = line.nameWords();
            if (!line.exists()) {
                continue;
            }
            if (name.startsWith(Layout.MEMBER)) {
                found.add(words[1] + "." + name.substring(Layout.MEMBER.length() + words[1].length() + 1));
            } else if (name.startsWith(Layout.VALUE) || name.startsWith(Layout.LATE)) {
                found.add(words[1] + " " + words[2]);
            } else if (name.startsWith(Layout.FUNCTION) && name.endsWith(")") && !words[1].equals("*")) {
                found.add(words[1] + " " + words[words.length - 1]);
            }
        }
        return found;
    }

    /** Fails unless the jar whose classes are in use serves every other that binds the port. */
    static void check(Descriptor used, List<Descriptor> all) {
        for (Descriptor other : all) {
            boolean twin = other.get("build").equals(used.get("build"))
                    && other.get("version").equals(used.get("version"))
                    && revision(other) <= revision(used);
            if (other.hasBindings() && !other.loader().equals(used.loader())) {
                throw otherPlugin(used.key(), used.jar().toString(), other.jar().toString());
            }
            if (other.hasBindings() && !twin) {
                List<String> reasons = of(used).conflictsWith(of(other));
                if (!reasons.isEmpty()) {
                    LoadErrorBuilder failure = failure(
                            used.key(), used.jar().toString(), other.jar().toString());
                    if (of(other).conflictsWith(of(used)).isEmpty()) {
                        failure.hint("or put " + other.jar() + " first: it has all that the other has");
                    }
                    throw failure.evidence(reasons).error();
                }
            }
        }
    }

    /** Fails unless another jar's port is what a port that depends on it was built against. */
    static void checkDependency(Descriptor port, Descriptor dependency) {
        String name = AGAINST + "." + dependency.key();
        if (dependency.hasBindings() && !dependency.loader().equals(port.loader())) {
            // The struct classes of two runtimes have different superclasses.
            throw new LoadErrorBuilder(
                            port.key(), "another version of the plugin built " + dependency.key() + ", which it needs")
                    .evidence(port.key() + " is in " + port.jar())
                    .evidence(dependency.key() + " is in " + dependency.jar())
                    .hint(REBUILD)
                    .error();
        }
        if (port.has(name) && !dependency.has("disabled")) {
            List<String> reasons = of(dependency)
                    .conflictsWith(new BindingsBuild(port.get(name).orElse(""), ANY_COPY, Layout.of(port, name)));
            if (!reasons.isEmpty()) {
                throw new LoadErrorBuilder(port.key(), "it was built against another " + dependency.key())
                        .evidence("first: " + dependency.key() + " in " + dependency.jar())
                        .evidence("second: the one that " + port.jar() + " was built against")
                        .evidence(reasons)
                        .hint("build that jar again, or go back to the dependency that it was built with")
                        .error();
            }
        }
    }

    static UnsatisfiedLinkError otherPlugin(String key, String first, String second) {
        return new LoadErrorBuilder(key, "two jars have bindings of it from different versions of the plugin")
                .evidence("first: " + first)
                .evidence("second: " + second)
                .hint(REBUILD)
                .error();
    }

    static LoadErrorBuilder failure(String key, String first, String second) {
        return new LoadErrorBuilder(key, "two jars have different bindings of it")
                .evidence("first: " + first)
                .evidence("second: " + second)
                .hint(REMEDY);
    }

    /** The first few names, with how many more there are. */
    public static String some(List<String> names) {
        List<String> shown = new ArrayList<>();
        for (String name : names.subList(0, Math.min(SHOWN, names.size()))) {
            shown.add(name.split("[ @]", -1)[0]);
        }
        return String.join(", ", shown) + (names.size() > SHOWN ? " and " + (names.size() - SHOWN) + " more" : "");
    }

    private static void list(String what, List<String> names, List<String> reasons) {
        if (!names.isEmpty()) {
            reasons.add(what + ": " + some(names));
        }
    }

    private static String known(String version) {
        return version.isEmpty() ? "unknown" : version;
    }
}
