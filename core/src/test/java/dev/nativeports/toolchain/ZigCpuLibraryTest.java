package dev.nativeports.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.WordLists;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.SharedZig;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What zig compiles can ask for the processor's features. */
@NotQuick("it fetches zig")
class ZigCpuLibraryTest {
    /** Those that GCC 12 and zig both know. */
    private static final String FEATURES = """
            cmov mmx popcnt sse sse2 sse3 ssse3 sse4.1 sse4.2 avx avx2 sse4a fma4 xop fma avx512f bmi bmi2 aes pclmul avx512vl
            avx512bw avx512dq avx512cd avx512vbmi avx512ifma avx512vpopcntdq avx512vbmi2 gfni vpclmulqdq avx512vnni
            avx512bitalg avx512bf16 adx clflushopt clwb clzero f16c fsgsbase lzcnt movbe mwaitx prfchw rdpid rdrnd rdseed
            sha vaes wbnoinvd xsave xsavec xsaveopt xsaves avxvnni x86-64 x86-64-v2 x86-64-v3 x86-64-v4""";

    /** GCC 12 recognises none of bdver1 to bdver4. */
    private static final String MODELS = """
            intel amd core2 corei7 nehalem westmere sandybridge ivybridge haswell broadwell skylake skylake-avx512
            icelake-server goldmont tremont knm amdfam10h amdfam15h amdfam17h znver1 znver2 znver3""";

    private static final String CLONED = """
            __attribute__((target_clones("avx2", "default"))) int cloned(int n) { return n + 1; }
            """;

    @RegisterExtension
    final SharedZig shared = new SharedZig();

    @TempDir
    Path folder;

    private TestBuild build;

    @BeforeEach
    void useZig() throws IOException {
        build = new TestBuild(folder, folder.resolve("cache"));
        build.toolchain = ToolchainChoice.ZIG;
        shared.lendTo(build.cache);
    }

    @Test
    void aBuildsCompilerGivesGccsAnswersOnEveryProcessor() throws IOException {
        Files.writeString(
                folder.resolve("ask.c"),
                "#include <stdio.h>\n" + CLONED + "int main(void) {\n" + questions("supports", FEATURES)
                        + questions("is", MODELS) + "printf(\"%d\\n\", cloned(1));\n}\n");
        run(List.of("gcc", "ask.c", "-o", "by-gcc"));
        run(Command.of(compiler(Triplet.host()))
                .and(List.of("-x", "c", "ask.c", "-o", "by-zig"))
                .arguments());

        assertThat(run(List.of("./by-zig"))).contains("sse2", "2").isEqualTo(run(List.of("./by-gcc")));
        for (String processor : WordLists.setOf("""
                core2duo Nehalem Westmere SandyBridge IvyBridge Haswell Broadwell Skylake-Client Icelake-Server Denverton
                Snowridge KnightsMill Opteron_G3 Opteron_G4 EPYC EPYC-Rome EPYC-Milan""")) {
            assertThat(run(List.of("qemu-x86_64", "-cpu", processor, "by-zig")))
                    .as(processor)
                    .isEqualTo(run(List.of("qemu-x86_64", "-cpu", processor, "by-gcc")));
        }
    }

    @Test
    void aLibraryThatAsksLinksForMacOsAndMusl() throws IOException {
        Files.writeString(
                folder.resolve("x64.c"), CLONED + "int ask(void) { return __builtin_cpu_supports(\"avx\"); }\n");
        Files.writeString(folder.resolve("arm64.c"), "int ask(void) { return __builtin_cpu_supports(\"dotprod\"); }\n");

        for (Target target : List.of(Target.X64_OSX, Target.ARM64_OSX, Target.X64_LINUX_MUSL)) {
            Triplet triplet = target.triplet();
            Toolchain zig = build.wiring().parts().toolchains().require(triplet, "test");
            CommandLines lines = new CommandLines(zig, triplet, List.of(), List.of());
            String source = triplet.architecture() + ".c";
            run(lines.compileC(source, true));
            run(lines.linkPlain(target + ".lib", List.of(lines.object(source))));

            assertThat(folder.resolve(target + ".lib")).isNotEmptyFile();
        }
    }

    private List<String> compiler(Triplet triplet) throws IOException {
        Toolchain zig = build.wiring().parts().toolchains().require(triplet, "test");
        BuildCompilers compilers = new BuildCompilers(
                build.commands(), zig, triplet, Triplet.host(), folder.resolve("work"), List.of(), CompileFlags.NONE);
        compilers.prepare(List.of(), List.of());
        return compilers.cc();
    }

    private static String questions(String kind, String names) {
        return WordLists.setOf(names).stream()
                .sorted()
                .map(name -> "if (__builtin_cpu_%1$s(\"%2$s\")) puts(\"%2$s\");\n".formatted(kind, name))
                .collect(Collectors.joining());
    }

    private List<String> run(List<String> line) {
        Commands.Result result =
                build.commands().run(Command.of(line).in(folder).within(Toolchain.STEP_LIMIT));
        assertThat(result.ok()).as("%s%n%s", line, result.err()).isTrue();
        return result.out().lines().toList();
    }
}
