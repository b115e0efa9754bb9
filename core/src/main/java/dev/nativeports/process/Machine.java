package dev.nativeports.process;

import dev.nativeports.api.BuildSession;
import dev.nativeports.api.Host;
import dev.nativeports.diagnostic.Io;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The environment and the files that a result depends on. Whatever is read through here is remembered, and the next
 * build may reuse the result only while all of it is unchanged. So every look at the machine must go through here, a
 * look at a file that turns out to be missing too.
 */
public final class Machine {
    private static final String IDENTITY = "size,lastModifiedTime,fileKey";

    /** It stands among the variables, none of which can have this name. */
    private static final String WORKING_DIRECTORY = "the working directory (=cwd)";

    private final Map<String, String> environment;
    private final Path root;
    private final Path workingDirectory;
    private final Host.Jdk jdk;
    private final BuildSession session;
    private final Set<String> variables = ConcurrentHashMap.newKeySet();
    private final Map<Path, String> watched = new ConcurrentHashMap<>();
    private volatile boolean repeatable = true;
    private final AtomicLong expiry = new AtomicLong(Long.MAX_VALUE);

    /** The machine as this process sees it, but with other variables, and with its usual places below {@code root}. */
    public Machine(Map<String, String> environment, Path root) {
        this(environment, root, Path.of("").toAbsolutePath(), Host.Jdk.running(), BuildSession.NONE);
    }

    private Machine(
            Map<String, String> environment, Path root, Path workingDirectory, Host.Jdk jdk, BuildSession session) {
        this.environment = EnvironmentSyntax.HOST.lookup(environment);
        this.root = root;
        this.workingDirectory = workingDirectory;
        this.jdk = jdk;
        this.session = session;
    }

    /** The machine as one of the host's builds sees it. */
    public static Machine of(Host host) {
        Path folder = host.workingDirectory();
        return new Machine(
                host.environment(), Objects.requireNonNull(folder.getRoot()), folder, host.jdk(), host.session());
    }

    /** The machine as this process sees it. */
    public static Machine real() {
        return new Machine(
                System.getenv(),
                Objects.requireNonNull(Path.of("").toAbsolutePath().getRoot()));
    }

    // These are the same for every build of a process.

    public static String systemName() {
        return System.getProperty("os.name", "");
    }

    public static String architecture() {
        return System.getProperty("os.arch", "");
    }

    /** The encoding in which the system's programs name files. */
    static Charset systemEncoding() {
        String name = System.getProperty("native.encoding", "UTF-8");
        return Charset.isSupported(name) ? Charset.forName(name) : StandardCharsets.UTF_8;
    }

    /** Whether Java on Windows has been told to escape a child's arguments itself. */
    static boolean escapesArguments() {
        return "false".equalsIgnoreCase(System.getProperty("jdk.lang.Process.allowAmbiguousCommands"));
    }

    public static int processors() {
        return Runtime.getRuntime().availableProcessors();
    }

    public static Path userHome() {
        return Path.of(System.getProperty("user.home"));
    }

    public static Path temporaryFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** The JDK that runs the engine, and so can run its classes. The project's may be older. */
    public static Host.Jdk engineJdk() {
        return Host.Jdk.running();
    }

    /** Whether a child process gets this value without being given it. */
    static boolean isInherited(String name, String value) {
        return value.equals(System.getenv(name));
    }

    /** The JDK that the project is compiled and tested with. */
    public Host.Jdk projectJdk() {
        return jdk;
    }

    public BuildSession session() {
        return session;
    }

    /** Where a child process starts unless it is told otherwise. Reading it is not remembered. */
    Path workingDirectory() {
        return workingDirectory;
    }

    /** A path from a variable. A relative one starts where the build was started, which is then remembered too. */
    public Path absolute(Path path) {
        if (!path.isAbsolute()) {
            variables.add(WORKING_DIRECTORY);
        }
        return workingDirectory.resolve(path);
    }

    /** The value of one of {@link #variablesRead} today. */
    public @Nullable String valueOf(String name) {
        return name.equals(WORKING_DIRECTORY) ? workingDirectory.toString() : environment.get(name);
    }

    /** A variable's value. A blank one counts as unset. */
    public Optional<String> env(String name) {
        variables.add(name);
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    }

    /** The whole environment, for child processes. Reading it is not remembered. */
    public Map<String, String> environment() {
        return environment;
    }

    /** The one path in a variable; empty if it is unset or no path. */
    public Optional<Path> envPath(String name) {
        try {
            return env(name).map(Path::of).map(this::absolute);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** The folders in a variable such as PATH. Like a shell, it passes over an item that is no path. */
    public List<Path> envPaths(String name) {
        List<Path> folders = new ArrayList<>();
        for (String item : EnvironmentSyntax.HOST.items(env(name).orElse(""))) {
            try {
                folders.add(absolute(Path.of(item)));
            } catch (InvalidPathException e) {
                // No file can be found below it.
            }
        }
        return List.copyOf(folders);
    }

    /** A usual place, such as {@code /usr/include}. */
    public Path systemPath(String absolute) {
        return root.resolve(absolute.replaceFirst("^/+", ""));
    }

    /** Remembers the state of a file, or the listing of a folder, and returns the path. Call it before reading. */
    public Path watch(Path path) {
        // A file in a zip changes only with that zip.
        if (repeatable && path.getFileSystem().equals(FileSystems.getDefault())) {
            watched.computeIfAbsent(path, Machine::state);
        }
        return path;
    }

    public boolean isFile(Path path) {
        return Files.isRegularFile(watch(path));
    }

    /** A file's text, which need not be valid UTF-8; empty when it is missing or may not be read. */
    public String text(Path file) {
        return Io.get(
                "read " + file,
                () -> isFile(file) && Files.isReadable(file)
                        ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                        : "");
    }

    /** A folder's children, sorted; none when it is missing or unreadable. */
    public List<Path> list(Path folder) {
        try (Stream<Path> children = Files.list(watch(folder))) {
            return children.sorted().toList();
        } catch (IOException | UncheckedIOException e) {
            return List.of();
        }
    }

    /** The first program of that name on the PATH. */
    public Optional<Path> which(String program) {
        List<String> names = EnvironmentSyntax.HOST.fileNames(program, () -> env("PATHEXT"));
        return envPaths("PATH").stream()
                .flatMap(folder -> names.stream().map(folder::resolve))
                .filter(file -> isFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** That program's path, or its bare name when the PATH lacks it. */
    public String program(String name) {
        return which(name).map(Path::toString).orElse(name);
    }

    /** Says that no build may reuse the result, as when it rests on a failed download. No more files are watched. */
    public void unrepeatable() {
        repeatable = false;
    }

    /** Says that no build may reuse the result after that time, as when a server should then be asked again. */
    public void repeatableUntil(Instant time) {
        expiry.accumulateAndGet(time.toEpochMilli(), Math::min);
    }

    /** In milliseconds of the epoch. */
    public long expiry() {
        return expiry.get();
    }

    public boolean isRepeatable() {
        return repeatable;
    }

    public Set<String> variablesRead() {
        return new TreeSet<>(variables);
    }

    /** Each watched path with its state when it was first looked at. */
    public Map<Path, String> watched() {
        return new TreeMap<>(watched);
    }

    /** Text that changes when the file does, or when a link on the way to it is pointed elsewhere. */
    public static String state(Path path) {
        boolean unix = File.separatorChar == '/' && path.getFileSystem().equals(FileSystems.getDefault());
        // No program can set the time of the last change, so it gives away a file that kept its size and time.
        return attributes(path, unix ? "unix:ctime," + IDENTITY : IDENTITY);
    }

    /** When a file last changed or was put in its place, whatever time it was given; empty when it is missing. */
    public static Optional<Instant> lastChange(Path path) {
        if (!Files.exists(path)) {
            return Optional.empty();
        }
        try {
            String name = File.separatorChar == '/' ? "unix:ctime" : "lastModifiedTime";
            Instant target = ((FileTime) Files.getAttribute(path, name)).toInstant();
            Instant link = ((FileTime) Files.getAttribute(path, name, LinkOption.NOFOLLOW_LINKS)).toInstant();
            return Optional.of(link.isAfter(target) ? link : target);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** As {@link #state}, for a file of our own that is to be known again after a rename. */
    public static String identity(Path path) {
        return attributes(path, IDENTITY);
    }

    private static String attributes(Path path, String names) {
        if (!Files.exists(path)) {
            return "";
        }
        try {
            StringJoiner text = new StringJoiner(" ");
            for (Object value : new TreeMap<>(Files.readAttributes(path, names)).values()) {
                text.add(
                        value instanceof FileTime time
                                ? Long.toString(time.to(TimeUnit.NANOSECONDS))
                                : String.valueOf(value));
            }
            return text.toString();
        } catch (IOException e) {
            return "";
        }
    }
}
