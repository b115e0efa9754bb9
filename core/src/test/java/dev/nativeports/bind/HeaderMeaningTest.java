package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A keyword, attribute, pragma or macro means in Java what it means in C, or what has it is skipped with the reason. */
@NotQuick("it binds libraries of its own")
class HeaderMeaningTest {
    private static final List<String> TOUR = List.of(
            "values: -4.0 -9.0 -1 8.0 4 1099511627776 -2",
            "128 bits: 7 68719476736 -7 -1 -5 2",
            "conventions: 123 321 2 2 8",
            "symbols: 1 3 4 64 64 64 164 100",
            "this thread: 1 1 1",
            "another thread: 0 2 2 2",
            "variables: 1 first second false 6 249 250",
            "enums: 200 60000 200 200 200 255 201",
            "text: 1 [-119, 80, 78, 71, 13, 10, 26] true true true [99, 97, 102, -23]",
            "popped: 8 3",
            "hiding: 40 40 2 21 19 3 3 4 5",
            "sizes: 24 4 16 24 IllegalArgumentException IllegalArgumentException",
            "layout: 1 2 3 0 3");

    /** Each name with a part of its reason. */
    private static final String SKIPPED = """
            wide_bits.wide: a bitfield of a type for which Java has no integer
            avx_silent: nothing says whether in a register: add -mavx or -mno-avx
            avx_visitor: a function pointer does not say
            foreign_variadic: variadic and has the attribute ms_abi
            foreign_pointer: with the attribute ms_abi
            segmented: which Java cannot honour
            lost_version: the library does not export it
            assembled: assembly or a pragma in the header defines its symbol
            weak_present: the library does not export it
            weak_absent: the library does not export it
            weak_by_pragma: the library does not export it
            inline_unguarded: it uses weak_absent
            LATER_NAME: not a constant
            NO_CHARACTER: a number that is no character
            halved: the function that it hides is bound as halved_function
            carried: the function that it hides is bound as carried_function
            by_address: needs an argument's variable
            summed: the function that it hides is bound as summed_function
            tabled: the function that it hides is bound as tabled_function
            hidden_variable: it is a macro
            whole_size: takes the size of an argument as it was declared
            with_text: uses the text of an argument
            the members of huge: struct huge has 3000000004 bytes
            huge_value: struct huge has 3000000004 bytes
            """;

    @TempDir
    Path folder;

    @Test
    void withGcc() throws IOException {
        BindingsBench bench = tour("gcc", "g++", "packet.grid: which scalar_storage_order may not allow\n");

        assertThat(run(bench, """
                packet p = new packet().id(0x01020304).ports(1, (short) -2).weight(0.5).version(4).length(20);
                BytePointer raw = new BytePointer(p);
                say(raw.get(0) + " " + raw.get(7) + " " + raw.get(16) + " " + p.id() + " " + p.ports(1) + " " + p.weight() + " " + p.length());
                say(packet_sum(p) + " " + p.name().limit() + " " + new BytePointer(new by_pragma().port((short) 1)).get(1));
                """)).containsExactly("1 -2 64 16909060 -2 0.5 20", "16909082 2 1");
        assumeTrue(Files.readString(Path.of("/proc/cpuinfo")).contains(" avx2"), "the processor lacks AVX2");
        assertThat(run(bench, """
                FloatPointer lanes = new FloatPointer(0f, 1f, 2f, 3f, 4f, 5f, 6f, 7f, 8f).position(1);
                boxed box = new boxed();
                box.lanes().putFloat(28, 5f);
                say(avx_scale(2f, lanes).getFloat(28) + " " + avx_boxed(box) + " " + avx_inline(1));
                say(java.util.stream.Stream.generate(boxed::new).limit(50).allMatch(each -> each.address() % 32 == 0));
                """)).containsExactly("16.0 5 2", "true");
    }

    @Test
    void withClang() throws IOException {
        tour(
                "clang",
                "clang++",
                """
                avx_scale: compilers disagree
                avx_boxed: compilers disagree
                object_size: the attribute pass_object_size
                overloaded: the attribute overloadable
                by_pragma.port: only GCC honours
                """
                        + List.of("id", "ports", "weight", "version", "length", "name", "grid").stream()
                                .map(member -> "packet." + member + ": only GCC honours\n")
                                .collect(Collectors.joining()));
    }

    @Test
    void aWeakFunctionIsFoundInASharedLibraryAndInAStaticOne() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        String header =
                "int %1$s(void) __attribute__((weak));\nstatic inline int try_%1$s(void) { return %1$s ? %1$s() : 0; }\n";
        bench.library("shared", header.formatted("one"), "int one(void) { return 1; }", "{}");
        assertThat(run(bench, "say(try_one());")).containsExactly("1");

        bench = new BindingsBench(folder.resolve("static"), Triplet.parse("x64-linux-static"));
        Path prefix = bench.folder().resolve("prefix");
        Trees.write(prefix.resolve("include/linked.h"), header.formatted("two"));
        Trees.write(prefix.resolve("lib/linked.c"), "int two(void) { return 2; }");
        bench.run(Command.of("sh", "-c", "cc -fPIC -c linked.c && ar rcs liblinked.a linked.o")
                .in(prefix.resolve("lib")));
        bench.add(bench.define("linked", "linked.h", "linked", "{}"), prefix);

        assertThat(run(bench, "say(try_two()); say(two());")).containsExactly("2", "2");
    }

    private static List<String> run(BindingsBench bench, String body) throws IOException {
        return bench.runOnce(Command.of(bench.java(List.of(bench.classesWith("Program", body)), "Program")));
    }

    /** GCC builds the library, as it has most that the bindings of any compiler meet. */
    private BindingsBench tour(String cc, String cxx, String alsoSkipped) throws IOException {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.putAll(Map.of("CC", cc, "CXX", cxx));
        BindingsBench bench = new BindingsBench(folder);
        bench.build().machine = new Machine(environment, Path.of("/"));
        Path prefix = folder.resolve("prefix");
        String header = Files.readString(BindingsBench.resource("meaning/meaning.h")) + "#define LATIN \"caf\u00e9\"\n";
        Trees.write(prefix.resolve("include/meaning.h"), header.getBytes(StandardCharsets.ISO_8859_1));
        Trees.write(folder.resolve("versions"), "OLD { };\nNEW { } OLD;\n");
        NativeFiles.HOST.shared(
                prefix.resolve("lib/libmeaning.so"),
                "libmeaning.so",
                Files.readString(BindingsBench.resource("meaning/meaning.c")),
                "-w",
                "-I" + prefix.resolve("include"),
                "-Wl,--version-script=" + folder.resolve("versions"),
                "-lc");
        bench.add(bench.define("meaning", "meaning.h", "meaning", "{}"), prefix);

        Map<String, String> skipped = bench.bind().get("meaning").skipped().stream()
                .collect(Collectors.toMap(Bindings.Skipped::name, Bindings.Skipped::reason));
        Map<String, String> expected = (SKIPPED + alsoSkipped)
                .lines()
                .map(line -> line.split(": ", 2))
                .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1]));
        assertThat(skipped).containsOnlyKeys(expected.keySet());
        expected.forEach(
                (name, reason) -> assertThat(skipped.get(name)).as(name).contains(reason));
        assertThat(bench.run("MeaningTour")).containsExactlyElementsOf(TOUR);
        return bench;
    }
}
