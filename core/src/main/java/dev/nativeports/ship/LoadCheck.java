package dev.nativeports.ship;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.JavaNames;
import dev.nativeports.process.Commands;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.Jdk;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import nativeports.runtime.internal.Descriptor;
import org.bytedeco.javacpp.Pointer;

/** Loads the ports that a jar carries for this machine in a JVM of its own, as a program would. A success is cached. */
public final class LoadCheck {
    private static final Bucket BUCKET = new Bucket("load-checks", 1).unexplained();
    private static final Duration LIMIT = Duration.ofMinutes(5);
    private static final int LINES_SHOWN = 24;

    /** glibc's and musl's words for a library that must be in the process from its start. */
    private static final Pattern STATIC_TLS = Pattern.compile("(static|initial-exec) TLS");

    private final ShipPolicy policy;
    private final JavaNames names;
    private final List<Path> dependencies;
    private final Commands commands;
    private final Store store;

    /** {@code dependencies} are the project's jars, which may have ports that its own build on. */
    public LoadCheck(ShipPolicy policy, JavaNames names, List<Path> dependencies, Commands commands, Store store) {
        this.policy = policy;
        this.names = names;
        this.dependencies = dependencies;
        this.commands = commands;
        this.store = store;
    }

    /**
     * A port on its way into the process.
     *
     * @param descriptor empty if a dependency's jar has the port
     */
    private record Step(InstalledPort port, String key, String descriptor, Properties values) {
        /** Whether a failure to load it is the jar's fault. A static library is inside the JNI library. */
        boolean isCarried() {
            return values.containsKey("bundled")
                    || values.containsKey("portable")
                    || (values.containsKey("natives") && !values.containsKey("library.0"));
        }
    }

    /**
     * Does nothing for a target that this machine cannot run.
     *
     * @param ports one target's, dependencies first
     * @param bindings those that this jar has, by port name
     * @param payload their descriptors and native files
     */
    public void run(Triplet target, List<InstalledPort> ports, Map<String, Bindings> bindings, FileSet payload) {
        if (!policy.checksLoading() || !target.runsOn(Triplet.host())) {
            return;
        }
        List<Step> all = ports.stream().map(port -> step(port, payload)).toList();
        List<String> carried = all.stream()
                .filter(Step::isCarried)
                .map(step -> step.port().name())
                .toList();
        if (carried.isEmpty()) {
            return;
        }
        List<String> wanted = ports.stream()
                .filter(port -> bindings.containsKey(port.name()))
                .filter(port -> port.linkOrder().stream().noneMatch(LoadCheck::needsMoreThanAJvm))
                .flatMap(port -> port.linkOrder().stream())
                .filter(port -> carried.contains(port.name()))
                .flatMap(port -> port.linkOrder().stream())
                .map(InstalledPort::name)
                .toList();
        List<Step> steps =
                all.stream().filter(step -> wanted.contains(step.port().name())).toList();
        if (steps.isEmpty()) {
            return;
        }
        // A descriptor has a hash of the port's files. With one input, a miss has no near entry to be explained by.
        String contents = steps.stream()
                .map(step -> step.key() + " " + Hashes.sha256(step.descriptor()))
                .collect(Collectors.joining("\n"));
        store.obtain(BUCKET, CacheKey.of("jar").withLocal("contents", Hashes.sha256(contents)), stage -> {
            Path work = store.scratch("load");
            try {
                load(steps, bindings, payload, work.toRealPath());
            } finally {
                Trees.delete(work);
            }
        });
    }

    private Step step(InstalledPort port, FileSet payload) {
        String key = names.key(port.name());
        String file = Descriptor.folder(key, port.need().triplet().jarPlatform()) + Descriptor.FILE;
        String descriptor = new String(payload.contents().getOrDefault(file, new byte[0]), StandardCharsets.US_ASCII);
        Properties values = new Properties();
        Io.run("read " + file, () -> values.load(new StringReader(descriptor)));
        return new Step(port, key, descriptor, values);
    }

    /** A driver belongs to the machine that runs the program, and a sanitizer's library must be preloaded. */
    private static boolean needsMoreThanAJvm(InstalledPort port) {
        Predicate<String> absent = PortableFiles.drivers(port).or(RuntimeLibraries.SANITIZERS::has);
        return port.library().libraries().stream().anyMatch(LibraryFile::isStub)
                || Stream.of(LoadedLibraries.own(port.library()), LoadedLibraries.needed(port.library()))
                        .flatMap(files -> files.values().stream())
                        .flatMap(file -> Binaries.read(file).needed().stream())
                        .map(LoadedLibraries::lastSegment)
                        .anyMatch(absent);
    }

    private void load(List<Step> steps, Map<String, Bindings> bindings, FileSet payload, Path work) throws IOException {
        FileSet files = FileSet.empty();
        files.contents().putAll(ShippedRuntime.classes());
        files.add(payload);
        bindings.values().forEach(own -> files.addTree(own.classes()));
        Path jar = Path.of("ports.jar");
        writeJar(files, work.resolve(jar));
        List<Path> classPath = new ArrayList<>(List.of(
                jar,
                CodeLocation.of(Pointer.class).path(),
                CodeLocation.of(LoadProbe.class).path()));
        if (steps.stream().anyMatch(step -> step.descriptor().isEmpty())) {
            classPath.addAll(dependencies);
        }
        List<String> arguments = new ArrayList<>(List.of(LoadProbe.class.getName(), ShippedRuntime.LOADER));
        for (Step step : steps) {
            Bindings own = bindings.get(step.port().name());
            arguments.addAll(List.of(step.key(), own == null ? "-" : own.className()));
        }
        Commands.Result result = commands.run(Jdk.helperJvm()
                .and(List.of(
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-CreateCoredumpOnCrash",
                        "-Dorg.bytedeco.javacpp.cachedir=" + work.resolve("unpacked"),
                        "-Duser.home=" + work))
                .and(arguments)
                .env(
                        "CLASSPATH",
                        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)))
                .env(Map.of("LD_LIBRARY_PATH", "", "DYLD_LIBRARY_PATH", "", "LC_MESSAGES", "C"))
                .in(work)
                .loggedTo(work.resolve("output.txt"))
                .within(LIMIT));
        judge(steps, result, work);
    }

    private void judge(List<Step> steps, Commands.Result result, Path work) throws IOException {
        Optional<String> current = answer(work, LoadProbe.CURRENT);
        Optional<String> maps = answer(work, LoadProbe.MAPS);
        if (current.isEmpty() && maps.isPresent()) {
            requireNothingFromTheCache(steps, maps.get(), work);
            return;
        }
        Step failed = steps.stream()
                .filter(step -> current.equals(Optional.of(step.key())))
                .findFirst()
                .orElseThrow(() -> new PortException(ErrorKind.TOOL_FAILED, "could not start a JVM to load the ports")
                        .evidence(output(result))
                        .hint("to build without this check, pass ", Hint.option("skipLoadCheck", "true")));
        Optional<String> reason = answer(work, LoadProbe.FAILURE);
        if (!failed.isCarried() || reason.filter(STATIC_TLS.asPredicate()).isPresent()) {
            commands.log().debug("the load check ended at " + failed.port().name() + ": " + reason.orElse("a crash"));
            return;
        }
        PortException failure =
                new PortException(ErrorKind.BAD_BINARY, failed.port().name() + " does not load from the jar");
        if (reason.isPresent()) {
            throw withRemedies(failure.evidence(withoutAdvice(reason.get(), work)));
        }
        throw failure.evidence("it ended the JVM, with the exit code " + result.exitCode())
                .evidence(output(result))
                .hint("choose another version or build")
                .hint("if it loads where your program runs, pass ", Hint.option("skipLoadCheck", "true"));
    }

    /** Without the JVM's notes on its options. A crash report ends at the frame, since the file that it names is deleted. */
    private static List<String> output(Commands.Result result) {
        return result.lastLines(LINES_SHOWN).stream()
                .takeWhile(line -> !line.startsWith("# CreateCoredumpOnCrash"))
                .filter(line -> !line.matches("#?|(NOTE: )?Picked up \\w+: ?"))
                .toList();
    }

    /** The runtime's advice is for those who run a program, and the folder that it names is about to be deleted. */
    private static List<String> withoutAdvice(String message, Path work) {
        return message.replaceAll(Pattern.quote(work.toString()) + "[^\\s:]*[/\\\\]", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.startsWith("hint:"))
                .toList();
    }

    /** A jar that leaves a library in the cache says so in its descriptor. Any other must run where there is no cache. */
    private void requireNothingFromTheCache(List<Step> steps, String maps, Path work) throws IOException {
        String cache = store.root().toRealPath() + File.separator;
        boolean meant = steps.stream()
                .anyMatch(step -> step.descriptor().isEmpty()
                        || step.values().stringPropertyNames().stream()
                                .filter(name -> name.startsWith("path."))
                                .anyMatch(name ->
                                        Path.of(step.values().getProperty(name)).startsWith(store.root())));
        List<String> used = maps.lines()
                .filter(line -> line.contains(cache) && !line.contains(work + File.separator))
                .map(line -> line.substring(line.indexOf(cache)))
                .distinct()
                .toList();
        if (!meant && !used.isEmpty()) {
            throw new PortException(ErrorKind.BAD_BINARY, "the jar loads only with files of this machine's cache")
                    .evidence(used)
                    .hint("list them under runtime.carry in a portfile")
                    .hint("to build without this check, pass ", Hint.option("skipLoadCheck", "true"));
        }
    }

    static PortException withRemedies(PortException failure) {
        return failure.hint("add the library that is missing as a dependency, or choose another version or build")
                .hint("if your program supplies what is missing, pass ", Hint.option("skipLoadCheck", "true"));
    }

    private static Optional<String> answer(Path work, String name) throws IOException {
        Path file = work.resolve(name);
        return Files.exists(file)
                ? Optional.of(new String(Files.readAllBytes(file), StandardCharsets.UTF_8))
                : Optional.empty();
    }

    private static void writeJar(FileSet files, Path jar) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, Path> file : files.files().entrySet()) {
                if (!files.contents().containsKey(file.getKey())) {
                    out.putNextEntry(new ZipEntry(file.getKey()));
                    Files.copy(file.getValue(), out);
                }
            }
            for (Map.Entry<String, byte[]> content : files.contents().entrySet()) {
                out.putNextEntry(new ZipEntry(content.getKey()));
                out.write(content.getValue());
            }
        }
    }
}
