package nativeports.runtime.internal;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The native files that the build put in the jar, as files that the system can load. */
final class ShippedFiles {
    /** Folders that hold the files already unpacked. */
    static final String LIBRARY_PATH = "nativeports.libraryPath";

    /** In the value of a variable that a port sets, the folder that its files are unpacked into. */
    private static final String FOLDER_VARIABLE = "${folder}";

    /** So many bytes are worth an open stream that waits for a thread. */
    private static final long LARGE = 1 << 19;

    private final Descriptor descriptor;
    private final Unpacker unpacker;
    private boolean wentAhead;

    ShippedFiles(Descriptor descriptor) {
        this.descriptor = descriptor;
        // The folder's name holds a hash of all the files, so different builds never meet.
        this.unpacker = new Unpacker(
                descriptor.key(),
                descriptor.key() + "-" + descriptor.get("contentHash").orElse(""),
                Integer.parseInt(descriptor.get(SmallPrefix.ROOM).orElse("0")));
    }

    /** An unpacked file that the user points to, else the jar's, else one that a package moved out of the jar. */
    Optional<Path> find(String name) {
        return find(name, descriptor.jar(), descriptor.resource(name));
    }

    private Optional<Path> find(String name, ClassPathEntry jar, String resource) {
        Optional<Path> unpacked = Platform.find(Platform.paths(LIBRARY_PATH), name);
        if (unpacked.isPresent()) {
            return unpacked;
        }
        return jar.has(resource)
                ? Optional.of(
                        unpacker.extract(path(name), size(name), new JarSource(descriptor, jar, resource, path(name))))
                : Platform.find(Platform.paths("java.library.path"), name);
    }

    /** Once one file had to be unpacked, unpacks the large libraries together. */
    void unpackAhead() {
        if (wentAhead || !unpacker.hasWritten()) {
            return;
        }
        wentAhead = true;
        List<Unpacker.Wanted> large = new ArrayList<>();
        for (String name : descriptor.everyLibrary()) {
            if (size(name) >= LARGE && comesFromJar(name)) {
                JarSource source = new JarSource(descriptor, descriptor.jar(), descriptor.resource(name), path(name));
                large.add(new Unpacker.Wanted(path(name), size(name), source));
            }
        }
        if (large.size() > 1) {
            unpacker.extractAhead(large);
        }
    }

    /** Whether {@link #find} gives the jar's own file. */
    boolean comesFromJar(String name) {
        return !Platform.find(Platform.paths(LIBRARY_PATH), name).isPresent()
                && descriptor.jar().has(descriptor.resource(name));
    }

    Path require(String name) {
        return require(name, descriptor.jar(), descriptor.resource(name));
    }

    Path require(String name, ClassPathEntry jar, String resource) {
        Optional<Path> file = find(name, jar, resource);
        if (file.isPresent()) {
            return file.get();
        }
        throw new LoadErrorBuilder(descriptor.key(), name + " is missing")
                .evidence("it is not in " + LIBRARY_PATH + ", at /" + resource + " in " + jar
                        + ", or in java.library.path")
                .hint("keep META-INF/nativeports in the jar, or name the file's folder with -D" + LIBRARY_PATH
                        + "=FOLDER")
                .error();
    }

    /** Unpacks the plugins and data that travel with the library, and sets the variables that lead it to them. */
    void unpackCompanions() {
        if (descriptor.has("portable")
                || descriptor.has("plugin.0")
                || descriptor.has("data.0")
                || !descriptor.map("environment").isEmpty()) {
            unpackListed();
        }
        if (descriptor.has(SmallPrefix.HOME)) {
            unpackPrefix();
        }
    }

    /** The same for libraries that were unpacked beforehand. Their program may have no folder to write to, and no need of these. */
    void offerCompanions() {
        try {
            unpackCompanions();
        } catch (UnsatisfiedLinkError e) {
            // The library reports a file that it misses.
        }
    }

    private void unpackPrefix() {
        boolean fromJar = true;
        boolean unchanged = true;
        for (String name : descriptor.everyLibrary()) {
            if (descriptor.has(SmallPrefix.SLOT + "." + path(name) + ".0")
                    || name.equals(descriptor.get("library.0").orElse(""))) {
                fromJar &= comesFromJar(name);
                unchanged &= fromJar && require(name).toFile().length() == size(name);
            }
        }
        try {
            new SmallPrefix(descriptor, unpacker).unpack(unchanged);
        } catch (UnsatisfiedLinkError e) {
            // Libraries are unpacked beforehand for a program that has no folder to write to, and it may not need
            // these.
            if (fromJar) {
                throw e;
            }
        }
    }

    private void unpackListed() {
        // A package may have moved the library elsewhere, and left these in the jar.
        Path folder = null;
        for (String kind : new String[] {"library", "plugin", "data"}) {
            for (String name : descriptor.list(kind)) {
                // A package leaves out a library that may not be redistributed, and the machine's copy is then sought.
                Optional<Path> found = kind.equals("library") ? find(name) : Optional.of(require(name));
                if (found.isPresent()) {
                    String file = found.get().toString();
                    folder = Paths.get(file.substring(0, file.length() - name.length()));
                }
            }
        }
        for (Map.Entry<String, String> variable : descriptor.map("environment").entrySet()) {
            if (folder != null && System.getenv(variable.getKey()) == null) {
                Linker.setVariable(variable.getKey(), variable.getValue().replace(FOLDER_VARIABLE, folder.toString()));
            }
        }
    }

    /** Has the JVM load a JNI library. It lends a file to one class loader at a time, so others take copies. */
    void attach(String name, Consumer<Path> load) {
        attach(require(name), load);
    }

    void attach(Path file, Consumer<Path> load) {
        Path next = file;
        for (int copy = 1; ; copy++) {
            try {
                load.accept(next);
                return;
            } catch (UnsatisfiedLinkError e) {
                if (!isTaken(e)) {
                    throw unloadable(next, e);
                }
                String name = copy + "-" + file.getFileName();
                next = unpacker.extract(path(name), file.toFile().length(), Unpacker.source(file));
            } catch (RuntimeException e) {
                // A JDK that denies native access throws a class that Java 8 lacks.
                throw new LoadErrorBuilder(descriptor.key(), "the JVM refused to load " + next)
                        .evidence(e.toString())
                        .hint("start it with --enable-native-access=ALL-UNNAMED, or with the names of your modules")
                        .error();
            }
        }
    }

    /** The JVM has no other way to say it than in words. */
    private static boolean isTaken(Throwable failure) {
        Throwable cause = failure.getCause();
        return String.valueOf(failure.getMessage()).contains("another classloader")
                || (cause != null && isTaken(cause));
    }

    private UnsatisfiedLinkError unloadable(Path file, UnsatisfiedLinkError cause) {
        UnsatisfiedLinkError error = new LoadErrorBuilder(descriptor.key(), "the JVM could not load " + file)
                .evidence(String.valueOf(cause.getMessage()))
                .hint("if that folder may not hold programs, name one that may with -D" + UnpackRoot.CACHE_DIR
                        + "=FOLDER")
                .error();
        error.initCause(cause);
        return error;
    }

    /** Where a file goes in the port's folder. */
    private String path(String name) {
        Optional<String> home = descriptor.get(SmallPrefix.HOME);
        return home.isPresent() ? home.get() + "/" + name : name;
    }

    private long size(String name) {
        Optional<String> size = descriptor.get("size." + name);
        return size.isPresent() ? Long.parseLong(size.get()) : Unpacker.ANY_SIZE;
    }
}
