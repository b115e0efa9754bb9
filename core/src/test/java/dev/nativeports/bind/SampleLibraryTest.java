package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.platform.Triplet;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A library with one of everything that C headers do, on each kind of target. */
class SampleLibraryTest {
    private static final List<String> TOUR = List.of(
            "numbers: 42 -2147483648 1099511627776 2.5 0.5 Infinity 120 16",
            "text: true",
            "enums: -1 16 17 200 true 8589934592",
            "handles: 5 6 second shared null true",
            "arrays: [10, 20, 3] 1 30",
            "variables: 61200 banner",
            "by value: 4 4.75 -1.0 -3.0 4.0",
            "macros: 2 9 8 12 42 4",
            "members: T 1 -3 200 1 1.25 7 12 name 4 50403 11 one 13 14 -3 zero 21",
            "layout: -2 1 0 2",
            "variadic: -1 0.5 s 1099511627776 c 1.5 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9 10.0 end",
            "misuse: " + "IllegalArgumentException ".repeat(4)
                    + "IndexOutOfBoundsException NullPointerException NullPointerException",
            "callbacks: 33 42 -5 -6 0.75",
            "wide callback: 45.875",
            "throwing: ArithmeticException 0 IllegalStateException AbstractMethodError 4");

    @TempDir
    Path temporary;

    private Path prefix;
    private String source;
    private String spec;

    @BeforeEach
    void installHeader() throws IOException {
        prefix = temporary.resolve("the $prefix");
        String header = Files.readString(BindingsBench.resource("sample/sample.h"));
        Trees.write(prefix.resolve("include/sample.h"), header);
        source = Files.readString(BindingsBench.resource("sample/sample.c")).replace("#include \"sample.h\"", header);
        spec = Files.readString(BindingsBench.resource("sample/bindings.json"));
    }

    @Test
    void everyKindOfDeclarationWorksOrIsReported() throws IOException {
        NativeFiles.HOST.shared(prefix.resolve("lib/libsample.so"), "libsample.so", source, "-lc", "-lgcc");
        BindingsBench bench = bench(Triplet.host().name(), spec);

        List<String> lines = bench.run("SampleTour");

        assertThat(lines)
                .hasSize(TOUR.size() + 1)
                .containsAll(TOUR)
                .endsWith("many callbacks: 8150 true IllegalStateException 7");
        Bindings bindings = bench.bind().get("sample");
        assertThat(bindings.skipped().stream().map(skipped -> skipped.name() + ": " + skipped.reason()))
                .containsExactlyInAnyOrder(
                        "sample_vprint: it takes a va_list, which Java cannot make",
                        "sample_absent: the library does not export it",
                        "sample_uses_absent: it uses sample_absent, which the library does not export",
                        "sample_private: the portfile skips it",
                        "sample_max: it is a function-like macro, and the macros of the request or the portfile have no prototype for it",
                        "SAMPLE_QUOTE: it is a function-like macro, and the macros of the request or the portfile have no prototype for it",
                        "SAMPLE_LINE: it is a macro whose value is not a constant",
                        "SAMPLE_OPEN: it is a macro with no value",
                        "SAMPLE_TYPE: it is a macro that names a type",
                        "SAMPLE_NOT_CONSTANT: it is a macro that the compiler does not accept as a constant or a call");
        assertThat(Files.readString(bindings.sources().resolve("nativeports/sample/Sample.java")))
                .contains(
                        "/** The answer. */\n    public static final int SAMPLE_NUMBER = 42;",
                        "/** A name that Pointer has too. */",
                        "Text such as &lt;b&gt;, &#64;deprecated, C:&#92;users and &amp;amp; stays text.",
                        "* Opens a session.\n     * <pre>int sample_open(const char *name, sample_handle *out)</pre>\n     * <dl>\n     * <dt>out<dd>where it goes");
        Binary jni = Binaries.read(bindings.jniLibrary());
        assertThat(jni.runPaths()).isEmpty();
        assertThat(jni.needed()).contains("libsample.so");
        new Oracle(bench, bench.ports().get(0)).checkLayouts();
    }

    @Test
    void aStaticLibraryIsLinkedInAndCallbacksNeedNoAssembly() throws IOException {
        NativeFiles.HOST.archive(prefix.resolve("lib/libsample.a"), source, "-fPIC");
        Triplet host = Triplet.host();
        BindingsBench bench = bench(
                host.architecture() + "-" + host.system(),
                spec.replaceFirst("\\{", "{\"definitions\": [\"NATIVEPORTS_NO_ASSEMBLY\"],"));

        assertThat(bench.run("SampleTour"))
                .containsAll(TOUR)
                .endsWith("many callbacks: 50 true IllegalStateException 7");
    }

    @Test
    @NotQuick("it needs a cross compiler")
    void arm64BindingsAreBuiltWithoutRunningTargetCode() throws IOException {
        NativeFiles.ARM64.shared(prefix.resolve("lib/libsample.so"), "libsample.so", source, "-lc", "-lgcc");

        Bindings bindings = bench("arm64-linux-dynamic", spec).bind().get("sample");

        assertThat(Binaries.read(bindings.jniLibrary()).architecture()).isEqualTo("arm64");
        assertThat(Binaries.read(bindings.classes().resolve("org/bytedeco/javacpp/linux-arm64/libjnijavacpp.so"))
                        .architecture())
                .isEqualTo("arm64");
    }

    @Test
    @NotQuick("it needs a cross compiler")
    void aWindowsDllHasAVersionAndNeedsNothingOfMingw() throws IOException {
        NativeFiles.MINGW.dll(
                prefix.resolve("bin/libsample.dll"),
                prefix.resolve("lib/libsample.dll.a"),
                source,
                "-static",
                "-pthread");

        Bindings bindings = bench("x64-mingw-dynamic", spec).bind().get("sample");

        assertThat(Binaries.read(bindings.jniLibrary()).needed())
                .filteredOn(name -> name.startsWith("lib"))
                .containsExactly("libsample.dll");
        String bytes = new String(Files.readAllBytes(bindings.jniLibrary()), StandardCharsets.UTF_16LE);
        assertThat(Stream.of("VS_VERSION_INFO", "Java bindings of sample")).allMatch(bytes::contains);
        // C's long has 32 bits here, and is Java's long all the same.
        assertThat(Files.readString(bindings.sources().resolve("nativeports/sample/Sample.java")))
                .contains("public static long sample_narrow(", "Jni.call_l_BbSz(");
    }

    private BindingsBench bench(String triplet, String bindings) throws IOException {
        BindingsBench bench = new BindingsBench(temporary, Triplet.parse(triplet));
        bench.add(bench.define("sample", "sample.h", "sample", bindings), prefix);
        return bench;
    }
}
