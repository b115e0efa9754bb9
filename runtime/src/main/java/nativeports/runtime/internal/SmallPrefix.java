package nativeports.runtime.internal;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The data and plugins that libraries open by themselves, unpacked as they lay in the install, around the libraries.
 *
 * <p>There may be thousands, so they share one stamp, and a later start does not look them up in the jar.
 */
public final class SmallPrefix implements Unpacker.Job {
    /** The files lie below this folder of the port's. */
    public static final String FOLDER = "prefix/";

    /** Has each file's path and then its kind, with a zero after each. */
    public static final String INDEX = "prefix.index";

    /** The kind of a file. If it has another path in the jar, that follows, here and for {@link #TEXT}. */
    public static final String FILE = "f";

    /** The kind of a file that has {@link #MARK} in it. */
    public static final String TEXT = "t";

    /** The kind of a link, which its target follows. */
    public static final String LINK = "l";

    /** The kind of a list of authorities for which the jar has no content. */
    public static final String ABSENT = "a";

    /** The key of the paths of lists of certificate authorities, where the machine's own takes their place. */
    public static final String AUTHORITIES = "prefixAuthorities";

    /** The key of the files and folders that each start looks at. If one has changed, all files are compared. */
    public static final String WATCHED = "prefixWatched";

    /** Stands for the prefix in text. */
    public static final char MARK = 0;

    /** The descriptor's key of the libraries' folder in the prefix. */
    public static final String HOME = "prefixHome";

    /** The key of the most bytes that the prefix may have, if it is written into a library. */
    public static final String ROOM = "prefixRoom";

    /** With a library's path in the prefix, the key of the list that a {@link PrefixWriter} takes. */
    public static final String SLOT = "prefixSlot";

    /** With a variable's name, the key of the path in the prefix that it is set to. */
    public static final String VARIABLE = "prefixVariable";

    /** The same for one that only a library needs which has not had the prefix written in. */
    public static final String SPARE_VARIABLE = "prefixSpareVariable";

    private final Descriptor descriptor;
    private final Unpacker unpacker;
    private final Optional<String> trustStore;

    SmallPrefix(Descriptor descriptor, Unpacker unpacker) {
        this.descriptor = descriptor;
        this.unpacker = unpacker;
        this.trustStore = descriptor.has(AUTHORITIES + ".0") ? TrustStore.file() : Optional.empty();
    }

    /** {@code written} says whether the libraries that will be loaded hold the prefix. */
    void unpack(boolean written) {
        Map<String, String> variables = new TreeMap<>(descriptor.map(VARIABLE));
        if (!written) {
            variables.putAll(descriptor.map(SPARE_VARIABLE));
        }
        // These come first, since they serve even where there is no folder to unpack into.
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            if (isTheMachines(variable.getValue())) {
                setUnlessGiven(variable.getKey(), trustStore.get());
            }
        }
        Path folder = unpacker.place(FOLDER, this);
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            if (!isTheMachines(variable.getValue())) {
                setUnlessGiven(
                        variable.getKey(), folder.resolve(variable.getValue()).toString());
            }
        }
    }

    private boolean isTheMachines(String path) {
        return trustStore.isPresent() && descriptor.list(AUTHORITIES).contains(path);
    }

    private static void setUnlessGiven(String name, String value) {
        if (System.getenv(name) == null) {
            Linker.setVariable(name, value);
        }
    }

    @Override
    public Path run(Path folder) throws IOException {
        Path stamp = folder.resolve("." + INDEX + ".stamp");
        if (!state(folder).equals(Platform.text(stamp.toString()))) {
            // While one stream is open, the JVM does not read the jar's directory again for each file.
            try (InputStream in = descriptor.jar().open(descriptor.resource(INDEX))) {
                restore(folder, new String(Platform.bytes(in), StandardCharsets.UTF_8).split("\0", -1));
            }
            Unpacker.writeStamp(stamp, state(folder));
        }
        return folder;
    }

    /** Changes with the size or time of what is watched, and when the jar is signed, which changes its first library too. */
    private String state(Path folder) throws IOException {
        long sum = 0;
        File top = folder.toFile();
        for (String path : descriptor.list(WATCHED)) {
            File file = new File(top, path);
            sum = 31 * (31 * sum + file.length()) + file.lastModified();
        }
        String library = descriptor.resource(descriptor.get("library.0").orElse(INDEX));
        return folder + " " + trustStore.orElse("") + " " + sum + " "
                + (descriptor.jar().has(library) ? descriptor.jar().fingerprint(library) : "");
    }

    /** Links come last, since a copy stands in for one where the system has none. */
    private void restore(Path folder, String[] index) throws IOException {
        Set<String> folders = new HashSet<>();
        for (boolean links : new boolean[] {false, true}) {
            for (int i = 0; i + 1 < index.length; i += 2) {
                String path = index[i];
                String kind = isTheMachines(path) ? LINK + trustStore.get() : index[i + 1];
                if (folders.add(path.substring(0, path.lastIndexOf('/') + 1))) {
                    Unpacker.secureFolders(folder, path);
                }
                if (links && kind.startsWith(LINK)) {
                    unpacker.link(folder, path, kind.substring(LINK.length()));
                } else if (!links && (kind.startsWith(FILE) || kind.startsWith(TEXT))) {
                    unpacker.restore(folder, path, Unpacker.ANY_SIZE, source(path, kind));
                }
            }
        }
    }

    private Unpacker.Source source(String path, String kind) {
        String resource = descriptor.resource(FOLDER + (kind.length() > 1 ? kind.substring(1) : path));
        Unpacker.Source plain = new JarSource(descriptor, descriptor.jar(), resource, path);
        return !kind.startsWith(TEXT)
                ? plain
                : new Unpacker.Source() {
                    @Override
                    public InputStream open(Path folder) throws IOException {
                        try (InputStream in = plain.open(folder)) {
                            return new ByteArrayInputStream(PrefixWriter.expand(Platform.bytes(in), bytesOf(folder)));
                        }
                    }

                    @Override
                    public String fingerprint() throws IOException {
                        return plain.fingerprint();
                    }
                };
    }

    /** A folder as libraries and their configuration spell it. */
    static byte[] bytesOf(Path folder) {
        return folder.toString().replace(File.separatorChar, '/').getBytes(Linker.charset());
    }
}
