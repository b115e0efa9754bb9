package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.facade.FacadeWriter;
import dev.nativeports.bind.union.ApiUnion;
import dev.nativeports.bind.union.JavaField;
import dev.nativeports.bind.union.Members;
import dev.nativeports.bind.union.PlatformApi;
import dev.nativeports.bind.union.SourceFiles;
import dev.nativeports.format.template.Template;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.JavaNames;
import dev.nativeports.store.Hashes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import nativeports.runtime.internal.Layout;

/** Writes the source files of a port's bindings: the Java once, and the C and the numbers for each platform. */
public final class BindingsWriter {
    private final String port;
    private final JavaNames names;
    private final Natives natives = new Natives();
    private final SharedBodies bodies = new SharedBodies();
    private final Comments comments = new Comments();
    private final Map<String, Integer> indexes = new LinkedHashMap<>();
    private final List<ExactView> views = new ArrayList<>();
    private final List<PlatformApi> apis = new ArrayList<>();

    public BindingsWriter(String port, JavaNames names) {
        this.port = port;
        this.names = names;
    }

    /**
     * Adds a platform. With {@code assembler}, its compiler takes GNU assembly for x64 or arm64.
     *
     * @param unsigned the values of the port's and its dependencies' unsigned 32-bit constants that have their top bit set
     */
    public void add(InterfaceAnalysis analysis, Triplet triplet, boolean assembler, Set<Long> unsigned) {
        PlatformNumbers numbers = new PlatformNumbers(indexes);
        Map<Long, String> own = analysis.measurements().topBitValues(analysis.api());
        for (long value : unsigned) {
            String twin = own.containsKey(value) ? " " + twin(own.get(value), analysis.api()) : "";
            numbers.index(Layout.UNSIGNED + value + twin, 0, List.of());
        }
        WriterContext context = new WriterContext(
                JavaNames.simpleClassName(port),
                analysis,
                triplet,
                new TypeMapper(analysis, triplet, !unsigned.isEmpty()),
                numbers,
                natives,
                bodies,
                new Glue(new EntryPoints(assembler, triplet), numbers),
                new Imports(analysis, triplet, numbers, assembler),
                comments);
        if (analysis.callsLongjmp() && !analysis.catalog().callbacks().isEmpty()) {
            natives.expectJumps();
        }
        PlatformWriter writer = new PlatformWriter(context);
        apis.add(writer.write());
        analysis.named().export(names.className(port));
        views.add(new ExactView(context, writer));
    }

    private static String twin(String constant, Api api) {
        return JavaField.twin(
                Identifiers.variable(constant),
                name -> api.constants().containsKey(name) || api.values().containsKey(name));
    }

    public Generated write() {
        ApiUnion union = new ApiUnion(apis);
        FacadeWriter facade = new FacadeWriter(port, names, List.copyOf(views), union);
        String slots = "";
        for (ExactView view : views) {
            slots = view.context()
                    .numbers()
                    .ofInt("callback slots", view.context().glue().entryPoints().count());
        }
        List<Generated.Platform> platforms =
                views.stream().map(BindingsWriter::platform).toList();
        Members members = union.members();
        SourceFiles files = new SourceFiles(names.packageName(port), JavaNames.simpleClassName(port), members);
        Map<String, String> api = new LinkedHashMap<>();
        render("Api.java.txt", files.write(port), api);
        render("Facade.java.txt", facade.write(members.constants()), api);
        api.put(SharedBodies.CLASS, bodies.source(port, names.packageName(port)));
        String build = Hashes.sha256(api + natives.cxxHeader(port) + platforms).substring(0, Generated.BUILD_DIGITS);
        String jni = Template.resource(BindingsWriter.class, "Jni.java.txt")
                .render(Map.of(
                        "runtime",
                        ShippedRuntime.PACKAGE,
                        "package",
                        names.packageName(port),
                        "outers",
                        files.outers().stream().map(JavaText::literal).collect(Collectors.joining(", ")),
                        "port",
                        port,
                        "key",
                        names.key(port),
                        "build",
                        build,
                        "platforms",
                        apis.stream().map(PlatformApi::platform).collect(Collectors.joining(" ")),
                        "slots",
                        slots,
                        "startJumps",
                        natives.javaStart(),
                        "natives",
                        natives.javaMethods()));
        return new Generated(build, api, jni, natives.cxxHeader(port), platforms);
    }

    private void render(String resource, List<SourceFiles.SourceFile> files, Map<String, String> sources) {
        Template template = Template.resource(BindingsWriter.class, resource);
        for (SourceFiles.SourceFile file : files) {
            sources.put(
                    file.name(),
                    template.render(Map.of(
                            "runtime", ShippedRuntime.PACKAGE,
                            "package", names.packageName(port),
                            "port", port,
                            "imports", file.imports(),
                            "head", file.head(),
                            "members", file.members())));
        }
    }

    private static Generated.Platform platform(ExactView view) {
        WriterContext context = view.context();
        InterfaceAnalysis analysis = context.analysis();
        long functions = analysis.api().callables().keySet().stream()
                .filter(analysis.scope().unit().declarations()::containsKey)
                .count();
        return new Generated.Platform(
                context.glue().source(analysis),
                context.imports().source(),
                context.numbers().text(),
                context.numbers().indexed(),
                (int) functions,
                view.writer().destructors());
    }
}
