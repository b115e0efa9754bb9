package dev.nativeports.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.TestBuild;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A machine of a test's own: an empty root with an empty environment, on which installs are laid out. */
final class ProbeBench {
    static final String MULTIARCH = "lib/" + Triplet.host().gnuTarget();

    private final Path root;
    private final Path cache;
    private final Map<String, String> environment = new HashMap<>();
    private final List<Path> searchPaths = new ArrayList<>();
    private Machine machine;

    ProbeBench(Path folder) throws IOException {
        root = Files.createDirectories(folder.resolve("a root"));
        cache = folder.resolve("cache");
        machine = new Machine(environment, root);
    }

    static LibraryNeed need(String port, String... features) {
        return Fixtures.need(Fixtures.PORTS.resolve(port), Triplet.host(), features);
    }

    static LibraryNeed needOn(String triplet, String port) {
        return Fixtures.need(Fixtures.PORTS.resolve(port), Triplet.parse(triplet));
    }

    static LibraryNeed atLeast(String port, String minimum) {
        LibraryNeed need = need(port);
        return new LibraryNeed(need.port(), need.portfile(), minimum, need.sources(), null, null);
    }

    static LibraryNeed with(LibraryNeed need, @Nullable Linkage linkage, @Nullable Path root) {
        return new LibraryNeed(need.port(), need.portfile(), need.minimum(), need.sources(), linkage, root);
    }

    static Library chosen(ProbeResult survey) {
        return survey.candidates().stream()
                .flatMap(candidate -> candidate.usable().stream())
                .findFirst()
                .orElseThrow(() -> new AssertionError("nothing is usable in " + survey.candidates()));
    }

    static Map<String, ChosenLibrary> choice(String name, ProbeResult survey) {
        return Map.of(
                name,
                new ChosenLibrary(
                        name,
                        chosen(survey).version(),
                        chosen(survey),
                        need(name).portfile().drivers()));
    }

    /** The reason for which the only candidate was rejected. */
    static String rejection(ProbeResult survey) {
        assertThat(survey.candidates()).hasSize(1);
        return Objects.requireNonNull(
                        survey.candidates().get(0).rejection(),
                        survey.candidates().toString())
                .text();
    }

    Path path(String relative) {
        return root.resolve(relative);
    }

    Machine machine() {
        return machine;
    }

    ProbeBench env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    ProbeBench envPath(String name, String... relative) {
        return env(
                name,
                Stream.of(relative).map(item -> path(item).toString()).collect(Collectors.joining(File.pathSeparator)));
    }

    ProbeBench search(String... relative) {
        Stream.of(relative).map(this::path).forEach(searchPaths::add);
        return this;
    }

    Prober prober() {
        machine = new Machine(environment, root);
        TestBuild build = new TestBuild(root, cache);
        build.machine = machine;
        build.searchPaths = searchPaths;
        return build.wiring().parts().prober();
    }

    ProbeResult survey(LibraryNeed need) {
        return prober().survey(need, Map.of());
    }

    ProbeResult survey(String port) {
        return survey(need(port));
    }

    Path write(String relative, String text) throws IOException {
        return write(relative, text.getBytes(StandardCharsets.UTF_8));
    }

    Path write(String relative, byte[] bytes) throws IOException {
        Files.createDirectories(path(relative).getParent());
        return Files.write(path(relative), bytes);
    }

    void program(String relative, String script) throws IOException {
        assertThat(write(relative, "#!/bin/sh\n" + script + "\n").toFile().setExecutable(true))
                .isTrue();
    }

    void link(String relative, String target) throws IOException {
        Files.createDirectories(path(relative).getParent());
        Files.createSymbolicLink(path(relative), Path.of(target));
    }

    /** A library with the links that an install makes, from its file's name down to the bare {@code .so}. */
    Path library(String relative, String soname, String source, String... options) throws IOException {
        Path file = NativeFiles.HOST.shared(path(relative), soname, source, options);
        for (String name : List.of(soname, soname.replaceFirst("[.]so.*", ".so"))) {
            if (!Files.exists(file.resolveSibling(name))) {
                Files.createSymbolicLink(file.resolveSibling(name), file.getFileName());
            }
        }
        return file;
    }

    static String macros(String version, String... names) {
        String[] parts = version.split("[.]", -1);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < names.length; i++) {
            text.append("#define ")
                    .append(names[i])
                    .append(' ')
                    .append(parts[i])
                    .append('\n');
        }
        return text.toString();
    }

    static String ncclSource(String version, String cuda) {
        return "const char *banner = \"NCCL version " + version + "+cuda" + cuda + "\"; int ncclSend;";
    }

    Path ncclHeader(String folder, String version) throws IOException {
        return write(folder + "/nccl.h", macros(version, "NCCL_MAJOR", "NCCL_MINOR", "NCCL_PATCH"));
    }

    Path ncclLibrary(String folder, String version, String cuda, String... options) throws IOException {
        return library(folder + "/libnccl.so." + version, "libnccl.so.2", ncclSource(version, cuda), options);
    }

    void nccl(String prefix, String version, String cuda, String... options) throws IOException {
        ncclHeader(prefix + "/include", version);
        ncclLibrary(prefix + "/lib", version, cuda, options);
    }

    void nccl(String prefix) throws IOException {
        nccl(prefix, "2.18.3", "12.2");
    }

    void cuda(String prefix, int major, int minor) throws IOException {
        write(prefix + "/include/cuda_runtime_api.h", "#define CUDART_VERSION  " + (major * 1000 + minor * 10) + "\n");
        String soname = "libcudart.so." + (major == 11 ? "11.0" : major);
        library(prefix + "/lib/libcudart.so." + major + "." + minor + ".89", soname, "int cudaMalloc;");
    }

    void uvHeader(String folder) throws IOException {
        write(folder + "/uv.h", "#include \"uv/version.h\"\n");
        write(folder + "/uv/version.h", macros("1.48.0", "UV_VERSION_MAJOR", "UV_VERSION_MINOR", "UV_VERSION_PATCH"));
    }

    void hiredisHeader(String folder, String version) throws IOException {
        write(
                folder + "/hiredis/hiredis.h",
                macros(version, "HIREDIS_MAJOR", "HIREDIS_MINOR", "HIREDIS_PATCH") + "#define HIREDIS_SONAME 1.1.0\n");
    }
}
