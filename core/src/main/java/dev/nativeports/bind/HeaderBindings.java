package dev.nativeports.bind;

import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.compile.Background;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.JavaSources;
import dev.nativeports.bind.compile.JniGenerator;
import dev.nativeports.bind.compile.JniLinker;
import dev.nativeports.bind.emit.BindingsWriter;
import dev.nativeports.bind.emit.Generated;
import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.port.JavaNames;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.Jdk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Makes a port's bindings from its headers alone. */
final class HeaderBindings {
    private static final String GLUE = "glue.c";
    private static final String JNI = "jni.cpp";

    /** A definition that makes callbacks plain C on every processor. */
    private static final String NO_ASSEMBLY = "NATIVEPORTS_NO_ASSEMBLY";

    private HeaderBindings() {}

    static BindingsSummary build(BindJob job, CompilerWorkspace workspace, Path stage) throws IOException {
        String port = job.port().name();
        Map<String, String> imported = new HashMap<>();
        job.dependencies().forEach(dependency -> dependency.types().forEach(imported::putIfAbsent));
        InterfaceAnalysis analysis = InterfaceAnalysis.of(job.port(), job.spec(), job.headers(), workspace, imported);
        boolean assembler = workspace.lines().toolchain().takesAssembly()
                && List.of("x64", "arm64").contains(job.triplet().architecture())
                && !job.definitions().contains(NO_ASSEMBLY);
        Generated generated = new BindingsWriter(port, analysis, job.triplet(), assembler).write();
        requireFunctions(job, analysis, generated);

        workspace.write(GLUE, generated.glue());
        CompletableFuture<?> glue = Background.start(
                () -> workspace.check(workspace.lines().compileC(GLUE, true), "compile the C glue of " + port));
        try {
            Path folder = stage.resolve(BindingsSummary.SOURCES)
                    .resolve(JavaNames.packageName(port).replace('.', '/'));
            Path api = folder.resolve(JavaNames.simpleClassName(port) + ".java");
            Path jni = folder.resolve("Jni.java");
            Trees.write(api, generated.api());
            Trees.write(jni, generated.jni());
            Path classes = stage.resolve(BindingsSummary.CLASSES);
            String platform = job.triplet().javacppPlatform();
            Trees.write(
                    classes.resolve("META-INF/nativeports/" + port + "/" + platform + "/layout"), generated.layout());
            JavaSources.compile(List.of(api, jni), job.classPath(), classes);

            CompilerWorkspace cxx = workspace.with(Jdk.jniFolders(), List.of());
            cxx.write(Generated.HEADER, generated.header());
            new JniGenerator(cxx).generate(JNI, List.of(classes), List.of(JavaNames.packageName(port) + ".Jni"), false);
            cxx.check(cxx.lines().compileCxx(JNI, "c++11"), "compile the JNI of " + port);
            Background.join(glue);
        } finally {
            Background.settle(glue);
        }
        String library = new JniLinker(workspace, job.port()).link(List.of(JNI, GLUE));
        Map<String, String> types = analysis.catalog().exported();
        return new BindingsSummary(
                library, generated.functions(), analysis.api().skipped(), types);
    }

    /** Headers of which the library exports nothing are not its headers. */
    private static void requireFunctions(BindJob job, InterfaceAnalysis analysis, Generated generated) {
        if (generated.functions() == 0) {
            InstalledPort port = job.port();
            throw new PortException(ErrorKind.BINDINGS_FAILED, "no function of " + port.name() + " could be bound")
                    .evidence("headers: " + String.join(", ", job.headers().names()))
                    .evidence(port.library().libraries().stream()
                            .map(file -> "library: " + file.link())
                            .toList())
                    .evidence(analysis.api().skipped().stream()
                            .limit(5)
                            .map(each -> each.name() + ": " + each.reason())
                            .toList())
                    .hint("check bindings.headers in the portfile; a C++ library needs bindings.preset");
        }
    }
}
