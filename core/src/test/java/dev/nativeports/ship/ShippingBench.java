package dev.nativeports.ship;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.library.DisabledPort;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Command;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.TestBuild;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import nativeports.runtime.internal.Binding;

/** Makes small real libraries, ports that describe them, and jars: libalpha needs libbeta, and neither has an rpath. */
final class ShippingBench {
    static final String NUMBERED = """
            "runtime": {"version": {"function": "alpha_version", "result": "int-pointer", "encodings": [
              {"divisors": [1000, 100, 1], "below": 10000}, {"divisors": [10000, 100, 1]}]},
              "directories": ["${ALPHA_HOME}/lib"]}""";

    static final String LINKER = "libnativeports_linker_" + ShippedRuntime.NAME + ".so";

    final Path folder;

    VersionRange range = VersionRange.from("2.4.6-1");

    private int count;

    ShippingBench(Path folder) {
        this.folder = folder;
    }

    /** A prefix whose alpha_value() gives the version's code. */
    Path install(String name, int code, boolean complete) throws IOException {
        Path lib = Files.createDirectories(folder.resolve(name).resolve("lib"));
        compile(lib.resolve("libbeta.so.1"), "int beta(int x) { return x; }");
        compile(
                lib.resolve("libalpha.so.1"),
                "int beta(int); int alpha_value(void) { return beta(" + code + "); }"
                        + "int alpha_version(int *v) { *v = " + code + "; return 0; }"
                        + "const char *alpha_text(void) { return \"alpha2 release 3.1.4-dev\"; }"
                        + "void alpha_three(int *a, int *b, int *c) { *a = 4; *b = 0; *c = 12; }"
                        + "int alpha_two(int *a, int *b) { *a = 2; *b = 3; return 0; }"
                        + "int alpha_config(int what, char *to) { __builtin_strcpy(to, what == 11 ? \"10.42 x\" : \"\"); return 0; }"
                        + "const char alpha_array[] = \"alpha-3.3.10-sse2\";"
                        + (complete ? "int alpha_newest(void) { return 0; }" : ""),
                lib.resolve("libbeta.so.1").toString());
        return folder.resolve(name);
    }

    Path compile(Path output, String source, String... more) throws IOException {
        Path file = Files.writeString(folder.resolve("source" + count++ + ".c"), source);
        List<String> command =
                new ArrayList<>(List.of("cc", "-shared", "-fPIC", file.toString(), "-o", output.toString()));
        command.add("-Wl,-soname," + output.getFileName());
        command.addAll(List.of(more));
        Fixtures.commands().check(Command.of(command), "compile a sample");
        return output;
    }

    Bindings bindings(Path prefix) throws IOException {
        Path made = Files.createDirectories(folder.resolve("bindings" + count++));
        Path jni = compile(
                made.resolve("libjnialpha.so"),
                "int alpha_value(void), alpha_newest(void), getpid(void);"
                        + "int Java_dev_nativeports_ship_SampleProgram_00024Alpha_value(void) { return alpha_value(); }"
                        + "int other(void) { return alpha_newest() + getpid(); }",
                prefix.resolve("lib/libalpha.so.1").toString());
        return new Bindings("id", SampleProgram.BUILD, "Alpha", made, made, jni, 2, Map.of(), List.of(), List.of());
    }

    /** {@code fields} are more members of the portfile. */
    LibraryNeed need(String name, String fields) throws IOException {
        Path port = Files.createDirectories(folder.resolve("ports" + count++).resolve(name));
        Files.writeString(port.resolve(Portfile.FILE_NAME), """
                {"formatVersion": 1, "minimum": "2.4.6-1", "packages": {"apt": "libalpha-dev"},
                 "probe": {"header": "alpha.h", "libraries": ["alpha"]}, %s}""".formatted(fields));
        LibraryNeed plain = Fixtures.need(port, Triplet.host());
        return new LibraryNeed(plain.port(), plain.portfile(), range, plain.sources(), null, null, null);
    }

    InstalledPort alpha(Path prefix, SourceKind origin, String fields, InstalledPort... dependencies)
            throws IOException {
        Path alpha = prefix.resolve("lib/libalpha.so.1");
        Path stub = prefix.resolve("lib/stubs/libdriver.so");
        Trees.write(stub, "a stub");
        Library library = new Library(
                prefix,
                "2.10.3",
                prefix.resolve("include/alpha.h"),
                List.of(prefix.resolve("include")),
                Linkage.DYNAMIC,
                List.of(
                        new LibraryFile("alpha", alpha, alpha, "libalpha.so.1"),
                        new LibraryFile("driver", stub, null, "libdriver.so.1")),
                List.of(),
                List.of(" A=\"b\\c: d\"\n#e"),
                List.of(),
                Map.of(),
                Map.of("has a=b", true, "slow", false),
                List.of(new Library.Needed("libbeta.so.1", prefix.resolve("lib/libbeta.so.1"))),
                List.of());
        Installation installation = origin.isSystem() ? null : new Installation(prefix, prefix, List.of());
        return new InstalledPort(need("alpha", fields), origin, library, installation, List.of(dependencies));
    }

    Bundler bundler(List<String> bundle, List<String> ceilings) {
        TestBuild build = new TestBuild(folder);
        build.shipping = new ShipPolicy(bundle, ceilings, false);
        return build.wiring().parts().bundler();
    }

    FileSet payload(InstalledPort port) throws IOException {
        return payload(List.of(port), Map.of("alpha", bindings(port.library().prefix())), List.of());
    }

    /** With the run-time classes. */
    FileSet payload(List<InstalledPort> ports, Map<String, Bindings> bindings, List<DisabledPort> disabled) {
        FileSet files = runtime().classes();
        files.add(bundler(List.of(), List.of())
                .payload(ports, bindings, disabled, Map.of())
                .files());
        return files;
    }

    RuntimeClasses runtime() {
        return new TestBuild(folder).wiring().parts().runtimeClasses();
    }

    Path jar(FileSet payload) throws IOException {
        Map<String, byte[]> entries = new TreeMap<>(payload.contents());
        for (Map.Entry<String, Path> file : payload.files().entrySet()) {
            entries.put(file.getKey(), Files.readAllBytes(file.getValue()));
        }
        Path jar = folder.resolve("app" + count++ + ".jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return jar;
    }

    /** The last argument goes to {@link SampleProgram}, the others to the JVM. */
    Command java(List<Path> jars, String... arguments) {
        List<String> classPath =
                new ArrayList<>(jars.stream().map(Path::toString).toList());
        Stream.of(SampleProgram.class, org.bytedeco.javacpp.Pointer.class)
                .map(type ->
                        type.getProtectionDomain().getCodeSource().getLocation().toString())
                .forEach(location -> classPath.add(Path.of(URI.create(location)).toString()));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xint",
                "-Dsample.binding=" + ShippedRuntime.nameOf(Binding.class),
                "-XX:+UseSerialGC",
                "-Dorg.bytedeco.javacpp.cachedir=" + folder.resolve("extracted"),
                "-cp",
                String.join(File.pathSeparator, classPath)));
        command.addAll(List.of(arguments));
        command.add(command.size() - 1, SampleProgram.class.getName());
        return Command.of(command);
    }

    String output(Command command) {
        return Fixtures.commands().check(command, "run the sample").out();
    }

    String run(Path jar, String... arguments) {
        return output(java(List.of(jar), arguments));
    }
}
