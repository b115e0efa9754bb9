package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.union.ApiUnion;
import dev.nativeports.bind.union.JavaClass;
import dev.nativeports.bind.union.PlatformApi;
import dev.nativeports.format.template.Template;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.JavaNames;
import dev.nativeports.store.Hashes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the source files of a port's bindings: the Java once, and the C and the numbers for each platform. */
public final class BindingsWriter {
    private final String port;
    private final JavaNames names;
    private final Natives natives = new Natives();
    private final Comments comments = new Comments();
    private final Map<String, Integer> indexes = new LinkedHashMap<>();
    private final List<WriterContext> contexts = new ArrayList<>();
    private final List<PlatformApi> apis = new ArrayList<>();

    public BindingsWriter(String port, JavaNames names) {
        this.port = port;
        this.names = names;
    }

    /** Adds a platform. With {@code assembler}, its compiler takes GNU assembly for x64 or arm64. */
    public void add(InterfaceAnalysis analysis, Triplet triplet, boolean assembler) {
        PlatformNumbers numbers = new PlatformNumbers(indexes);
        WriterContext context = new WriterContext(
                analysis,
                triplet,
                new TypeMapper(analysis, triplet),
                numbers,
                natives,
                new Glue(new EntryPoints(assembler), numbers),
                new Imports(analysis, triplet, numbers, assembler),
                comments);
        contexts.add(context);
        apis.add(new PlatformWriter(context).write());
    }

    public Generated write() {
        String slots = "";
        for (WriterContext context : contexts) {
            slots = context.numbers()
                    .ofInt("callback slots", context.glue().entryPoints().count());
        }
        List<Generated.Platform> platforms =
                contexts.stream().map(BindingsWriter::platform).toList();
        String members = new ApiUnion(apis).members();
        String build = Hashes.sha256(members + natives.cxxHeader() + platforms).substring(0, Generated.BUILD_DIGITS);
        String simpleName = JavaNames.simpleClassName(port);
        String api = Template.resource(BindingsWriter.class, "Api.java.txt")
                .render(Map.of(
                        "package", names.packageName(port),
                        "class", simpleName,
                        "port", port,
                        "initialiser", JavaClass.initialiser(simpleName),
                        "members", members));
        String jni = Template.resource(BindingsWriter.class, "Jni.java.txt")
                .render(Map.of(
                        "package", names.packageName(port),
                        "class", names.className(port),
                        "port", port,
                        "key", names.key(port),
                        "build", build,
                        "platforms", apis.stream().map(PlatformApi::platform).collect(Collectors.joining(" ")),
                        "slots", slots,
                        "natives", natives.javaMethods()));
        return new Generated(build, api, jni, natives.cxxHeader(), platforms);
    }

    private static Generated.Platform platform(WriterContext context) {
        InterfaceAnalysis analysis = context.analysis();
        long functions = analysis.api().callables().keySet().stream()
                .filter(analysis.scope().unit().declarations()::containsKey)
                .count();
        return new Generated.Platform(
                context.glue().source(analysis),
                context.imports().source(),
                context.numbers().text(),
                (int) functions);
    }
}
