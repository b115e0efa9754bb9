package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.probe.Candidate;
import dev.nativeports.probe.Prober;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.ship.FileSet;
import dev.nativeports.source.FallbackOffer;
import dev.nativeports.source.InstallObstacle;
import dev.nativeports.source.Installer;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.TestBuild;
import dev.nativeports.toolchain.Toolchain;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.bytedeco.javacpp.annotation.Platform;

/** Probes, binds and bundles ports as a build does, and runs programs against the result with only JavaCPP beside it. */
final class BindingsBench {
    /** Shared by all tests, so that JavaCPP's base library is compiled once. */
    private static final Path CACHE = Path.of("target", "bindings-cache").toAbsolutePath();

    private static final Path JAVACPP = CodeLocation.of(Platform.class).path();

    private final Path folder;
    private final Triplet triplet;
    private final TestBuild build;
    private final List<InstalledPort> ports = new ArrayList<>();

    BindingsBench(Path folder) {
        this(folder, Triplet.host());
    }

    BindingsBench(Path folder, Triplet triplet) {
        this.folder = folder;
        this.triplet = triplet;
        build = new TestBuild(folder, CACHE);
        build.triplet = triplet;
        build.acceptLicenses = List.of("nvidia-cuda");
    }

    /** A file among these tests' resources. */
    static Path resource(String name) {
        return Path.of("src/test/resources/dev/nativeports/bind", name).toAbsolutePath();
    }

    /** Writes a port that has only what every port needs. */
    Path define(String name, String header, String library, String bindings) throws IOException {
        return define(name, header, library, bindings, "\"redistributable\": true");
    }

    /** The same with these further fields. */
    Path define(String name, String header, String library, String bindings, String fields) throws IOException {
        Path port = folder.resolve("ports").resolve(name);
        Trees.write(port.resolve(Portfile.FILE_NAME), """
                {"formatVersion": 1, %4$s,
                 "probe": {"header": "%1$s", "libraries": ["%2$s"], "pkgConfig": ["%2$s", "lib%2$s"]},
                 "bindings": %3$s}""".formatted(header, library, bindings, fields));
        return port;
    }

    /** Finds a port's library, below {@code prefix} if that is not null. It depends on every port added before. */
    InstalledPort add(Path port, Path prefix, String... features) {
        LibraryNeed need = Fixtures.need(port, triplet, features);
        Map<String, ChosenLibrary> chosen = chosen();
        Prober prober = build.wiring().parts().prober();
        List<Candidate> candidates = prefix == null
                ? prober.survey(need, chosen).candidates()
                : List.of(prober.inspect(need, prefix, null, chosen));
        Library library = candidates.stream()
                .flatMap(candidate -> candidate.usable().stream())
                .findFirst()
                .orElseThrow(() -> new AssertionError(need.name() + " is missing: install its development package "
                        + need.portfile().packages().values() + "; candidates: " + candidates));
        InstalledPort installed = new InstalledPort(need, SourceKind.SYSTEM, library, null, List.copyOf(ports));
        ports.add(installed);
        return installed;
    }

    /** Installs the port's first conda package, and adds that as the system's, so that it is not bundled. */
    InstalledPort install(Path port, String... features) {
        return add(port, fromConda(port, features).prefix(), features);
    }

    /** The same, as the fallback that it is. */
    InstalledPort fallback(Path port) {
        Installation installation = fromConda(port);
        InstalledPort found = add(port, installation.prefix());
        ports.set(
                ports.size() - 1,
                new InstalledPort(found.need(), CondaSource.KIND, found.library(), installation, found.dependencies()));
        return ports.get(ports.size() - 1);
    }

    private Installation fromConda(Path port, String... features) {
        LibraryNeed need = Fixtures.need(port, triplet, features);
        Installer installer = build.wiring().parts().installer();
        FallbackOffer offer = installer
                .offers(need, CondaSource.KIND, Linkage.DYNAMIC, chosen())
                .get(0);
        assumeFalse(offer.obstacle() instanceof InstallObstacle.NoClient, "micromamba is not on the PATH");
        assertThat(offer.obstacle()).isNull();
        return installer.install(need, offer, Linkage.DYNAMIC, ports);
    }

    private Map<String, ChosenLibrary> chosen() {
        Map<String, ChosenLibrary> chosen = new HashMap<>();
        ports.forEach(each -> chosen.put(each.name(), ChosenLibrary.of(each)));
        return chosen;
    }

    Path folder() {
        return folder;
    }

    List<InstalledPort> ports() {
        return ports;
    }

    TestBuild build() {
        return build;
    }

    /** Builds a shared library and its header into a prefix of their own, and adds them as a port. */
    InstalledPort library(String name, String header, String source, String bindings) throws IOException {
        Path prefix = folder.resolve("prefix of " + name);
        Trees.write(prefix.resolve("include/" + name + ".h"), header);
        String file = "lib" + name + ".so";
        Path jni = Path.of(System.getProperty("java.home"), "include");
        NativeFiles.HOST.shared(
                prefix.resolve("lib").resolve(file), file, source, "-lc", "-I" + jni, "-I" + jni.resolve("linux"));
        return add(define(name, name + ".h", name, bindings), prefix);
    }

    /** The same for C++, whose header is {@code name.hpp}. The library links to those that were added before. */
    InstalledPort cppLibrary(String name, String header, String source, String moreBindings) throws IOException {
        Path prefix = folder.resolve("prefix-of-" + name);
        Trees.write(prefix.resolve("include/" + name + ".hpp"), header);
        Trees.write(prefix.resolve("lib/source.cpp"), source);
        String file = "lib" + name + ".so";
        runOnce(cxx(
                prefix.resolve("lib"),
                "-shared",
                "-fPIC",
                "-I../include",
                "source.cpp",
                "-o",
                file,
                "-Wl,-soname," + file));
        return add(
                define(name, name + ".hpp", name, "{\"cppHeaders\": [\"%s.hpp\"]%s}".formatted(name, moreBindings)),
                prefix);
    }

    /** The build's C++ compiler, with the headers and libraries of every port so far. */
    Command cxx(Path in, String... arguments) {
        Command command = Command.of(build.wiring()
                        .parts()
                        .toolchains()
                        .require(triplet, "test")
                        .cxx())
                .and(List.of("-std=c++17", "-w", "-pthread"))
                .and(List.of(arguments));
        for (InstalledPort port : ports) {
            Path library = port.library().mainFile();
            command = command.and(List.of(
                    "-I" + port.library().includeDirs().get(0),
                    library.toString(),
                    "-Wl,-rpath," + library.getParent()));
        }
        return command.in(in).within(Toolchain.STEP_LIMIT);
    }

    /** Makes the build use these compilers. */
    BindingsBench with(String cc, String cxx) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.putAll(Map.of("CC", cc, "CXX", cxx));
        build.machine = new Machine(environment, Path.of("/"));
        return this;
    }

    Map<String, Bindings> bind() {
        Map<String, Bindings> byName = new LinkedHashMap<>();
        build.wiring().parts().binder().bind(ports).forEach((id, bindings) -> byName.put(id.name(), bindings));
        return byName;
    }

    /** What the plugin would put into a project's {@code target/classes}. */
    Path classes() throws IOException {
        Path classes = folder.resolve("classes");
        Map<String, Bindings> bound = bind();
        for (Bindings bindings : bound.values()) {
            for (Path file : Trees.files(bindings.classes())) {
                Trees.write(classes.resolve(Trees.relative(bindings.classes(), file)), Files.readAllBytes(file));
            }
        }
        FileSet payload = build.wiring().parts().runtimeClasses().classes();
        payload.add(build.wiring()
                .parts()
                .bundler()
                .payload(ports, bound, List.of(), Map.of())
                .files());
        for (Map.Entry<String, Path> file : payload.files().entrySet()) {
            Trees.write(classes.resolve(file.getKey()), Files.readAllBytes(file.getValue()));
        }
        for (Map.Entry<String, byte[]> content : payload.contents().entrySet()) {
            Trees.write(classes.resolve(content.getKey()), content.getValue());
        }
        return classes;
    }

    /** The classes, with a program from the resources compiled into them. */
    Path classes(String program) throws IOException {
        return classes(
                program,
                Files.readString(resource("programs/" + program + ".java.txt"))
                        .replace("nativeports.runtime.internal", ShippedRuntime.PACKAGE));
    }

    /** The classes, with a class {@code name} whose {@code main} has this body and sees the last port's members. */
    Path classesWith(String name, String body) throws IOException {
        JavaNames names = build.java.names();
        return classes(name, """
                import static %s.*;
                import %s.NativePorts;
                import org.bytedeco.javacpp.*;
                public class %s {
                    static void say(Object x) { System.out.println(x); }
                    public static void main(String[] a) throws Exception { %s }
                }
                """.formatted(
                        names.className(ports.get(ports.size() - 1).name()), names.prefix(), name, body));
    }

    Path classes(String program, String source) throws IOException {
        Path classes = classes();
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        Path copy = Files.writeString(folder.resolve(program + ".java"), source);
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        messages,
                        messages,
                        "-proc:none",
                        "-encoding",
                        "UTF-8",
                        "-cp",
                        classPath(List.of(classes)),
                        "-d",
                        classes.toString(),
                        copy.toString());
        assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
        return classes;
    }

    /** The command that runs a program, with every JNI call checked. */
    List<String> command(String program, String... arguments) throws IOException {
        return java(List.of(classes(program)), program, arguments);
    }

    List<String> java(List<Path> classes, String program, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                CallPath.JAVA,
                "-Xcheck:jni",
                // Or the check would, at random moments, report handlers that a library has only for one call.
                "-XX:+AllowUserSignalHandlers",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:ErrorFile=" + folder.resolve("crash.log"),
                "-Duser.home=" + folder,
                "-cp",
                classPath(classes),
                program));
        command.addAll(List.of(arguments));
        return command;
    }

    /** The lines that a program prints. */
    List<String> run(String program, String... arguments) throws IOException {
        return run(Command.of(command(program, arguments)));
    }

    /** A Java program must print the same on every path. */
    List<String> run(Command command) {
        if (!command.arguments().contains(CallPath.JAVA)) {
            return runOnce(command);
        }
        List<CallPath> paths = CallPath.forEveryProgram();
        List<String> first = runOnce(paths.get(0).of(command));
        for (CallPath path : paths.subList(1, paths.size())) {
            assertThat(runOnce(path.of(command))).as("on the path %s", path).isEqualTo(first);
        }
        return first;
    }

    List<String> runOnce(Command command) {
        Commands.Result result = build.commands().run(command);
        assertThat(result.exitCode())
                .as("%s%n%s%s", command, result.out(), result.err())
                .isZero();
        return result.out().lines().toList();
    }

    private static String classPath(List<Path> classes) {
        return Stream.concat(classes.stream(), Stream.of(JAVACPP))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
    }
}
