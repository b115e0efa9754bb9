package dev.nativeports.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * The goals, for one project and one set of options. A front end opens an engine for each goal that it runs, and uses
 * it from one thread. Any number of engines may work at once, on one cache too.
 *
 * <p>A goal reports to the {@link Host#log}, and fails with a {@link PortException}.
 */
public interface Engine extends AutoCloseable {
    /** The release of JavaCPP that bindings are made for, and that a project needs as a dependency. */
    String JAVACPP_VERSION = "1.5.14";

    /** Reads and checks the options. It looks at no port and no library yet. */
    static Engine open(Options options, Host host) {
        return provider(Engine.class.getClassLoader()).open(options, host);
    }

    /** Writes a {@code report.json} with a failure that kept a goal from starting, so that no older report is left. */
    static void reportFailure(Path buildDirectory, PortException failure, Syntax syntax) {
        provider(Engine.class.getClassLoader()).reportFailure(buildDirectory, failure, syntax);
    }

    /** For a front end that keeps the engine in a class loader of its own, which shares this package. */
    static Provider provider(ClassLoader engine) {
        return ServiceLoader.load(Provider.class, engine).findFirst().orElseThrow();
    }

    /** How this package reaches the implementation, which depends on it. */
    interface Provider {
        Engine open(Options options, Host host);

        void reportFailure(Path buildDirectory, PortException failure, Syntax syntax);

        /** The name among {@code targets} of a triplet, or of this machine; empty if it has none. */
        Optional<String> targetOf(@Nullable String triplet);
    }

    /** A path as users write it: relative to the project, or to the home folder after {@code ~/}. */
    Path path(String text);

    /** Whether the options or a {@code vcpkg.json} ask for any port. */
    boolean namesPorts();

    /** Whether the project uses a port, directly or not. Here and below, a whole request may stand for its name. */
    boolean uses(String port);

    /**
     * Fails if a program would load a library from one of these jars and folders that a constraint excludes or a registry has
     * withdrawn. Call it after {@link #bind}, whose ports come first.
     */
    void checkDependencies(Path classesDirectory, List<Path> dependencies);

    /** Fails if two of a program's jars and folders have bindings of one port that cannot serve each other. */
    void checkClashes(List<Path> classPath);

    /** Whether {@link #lock} has anything to do for a port. */
    boolean locks(String port);

    /** Selects port versions and features. */
    void resolve();

    /** Says which copy of each library would be used, and why. */
    void plan();

    /** Finds or installs each port's library, and writes the usage files. */
    BuildOutput install();

    /** Does what {@link #install} does, and writes the compiled bindings and their native files into a class folder. */
    BuildOutput bind(Path classesDirectory);

    /** Removes the classes, native files and sources that {@link #bind} wrote, for a project that has no port any more. */
    BuildOutput unbind(Path classesDirectory);

    /** Binds in the cache, for a front end with no project. Returns a class path with the bindings and JavaCPP, which lasts for the session. */
    List<Path> classPath();

    /** Binds in the cache, and writes a jar of the bindings. Returns it with those beside it: the sources, the report, and each platform's if asked. */
    List<Path> jar(Path file, boolean classifiers);

    /** Where the latest goal that {@link Goal#writesReport} has left it. */
    Path report();

    /** Draws the port graph. Here and below, the text returned is the same result as JSON. */
    String tree();

    /** Prints how to use one port, or each that the project names. A project that names none may ask for any. */
    void usage(@Nullable String port);

    /** Shows the tools, and every candidate of each port with its verdict. */
    void doctor();

    /** Lists the ports whose name, description or features contain all the words. */
    String search(String words);

    /** Shows the versions that are used, locked and available. */
    String outdated();

    /** Writes or updates the lock file. */
    void lock(LockOptions options);

    /** Copies everything that the lock file needs into the mirror. */
    void mirror();

    /** Shows the cache's size, after verifying or pruning it. */
    String cache(CacheOptions options);

    /**
     * Writes the ports into one relocatable prefix.
     *
     * @param folder by default one in the build directory
     * @param module the project's name if others export to the same folder, each of which then gets a subfolder
     */
    void export(@Nullable Path folder, @Nullable String module);

    /** Writes Debian packages of the ports, and of the application if there is one. */
    void deb(PackageOptions options, @Nullable Application application);

    /** Writes RPM packages of the ports, and of the application if there is one. */
    void rpm(PackageOptions options, @Nullable Application application);

    /** Writes a bill of materials of the ports, and of the application's jars. An application needs no port of its own. */
    BillOfMaterials sbom(@Nullable Application application);

    /** Lists the native libraries in a jar, a war or a folder, whose path is from the working directory. It prints nothing. */
    Inspection inspect(@Nullable String jar);

    /** Those of a folder that {@link #bind} has filled. The result serves until the build ends, also once this is closed. */
    JarNatives jarNatives(Path classesDirectory);

    /**
     * Moves each target's native files out of a jar, into jars beside it.
     *
     * @param workFolder keeps the whole jar for {@link #unsplit}
     * @return the new jars, by the names of their targets
     */
    Map<String, Path> splitByTarget(Path jar, Path workFolder);

    /** Undoes an earlier {@link #splitByTarget}, if there was one. */
    void unsplit(Path jar, Path workFolder);

    /** Writes a port into {@code ports/}. */
    void newPort(NewPortOptions options);

    /** Checks the author's ports. Here and in the next two, {@code ports} has commas between requests, and none stands for all. */
    void lint(String ports);

    /** Renews the pins of conda entries. */
    void pin(String ports);

    /** Installs ports from each source, binds them and runs their examples. */
    void testPort(String ports);

    /** Records the current versions of ports in a registry's index. */
    void addVersion(AddVersionOptions options);

    /** Deploys a registry as a Maven artifact. */
    void publish(PublishOptions options);

    @Override
    void close();
}
