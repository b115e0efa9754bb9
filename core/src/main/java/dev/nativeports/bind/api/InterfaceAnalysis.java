package dev.nativeports.bind.api;

import dev.nativeports.api.PortException;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.source.build.BuildSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that is known of a port's C interface.
 *
 * @param includes the C lines that include its headers
 */
public record InterfaceAnalysis(
        String includes,
        PortScope scope,
        Api api,
        BindingsSpec spec,
        FunctionConventions conventions,
        KeptRules kept,
        TypeCatalog catalog,
        Measurements measurements,
        boolean callsLongjmp,
        UnusualAttributes unusual,
        Compilation compilation) {
    /** Some headers expect their user to have included these. */
    private static final List<String> PRELUDE = List.of("stddef.h", "stdint.h", "stdbool.h", "stdarg.h", "stdio.h");

    /**
     * How the port's types get their classes.
     *
     * @param imported the dependencies' classes
     * @param foldCase whether one that differs from another, or from the port's, only by case gets another name
     */
    public record ClassNaming(String className, Map<String, String> imported, boolean foldCase) {}

    /**
     * How the C of the bindings is compiled.
     *
     * @param builtHere whether the library was built from source, and so by the same compiler
     */
    public record Compilation(boolean isGcc, boolean builtHere, List<String> flags) {}

    /** Reads the headers with the target's compiler. What uses an {@code unlinkable} name is skipped. */
    public static InterfaceAnalysis of(
            InstalledPort port,
            BindingsSpec spec,
            Headers headers,
            CompilerWorkspace workspace,
            ClassNaming naming,
            Set<String> unlinkable) {
        Triplet triplet = workspace.lines().triplet();
        String purpose = "compile the headers of " + port.name() + " as C";
        Exports exports = new Exports(port.library(), triplet);
        String includes = includes(headers.names());
        PortScope scope = PortScope.of(parse(includes, workspace, purpose), headers, exports, spec, unlinkable);
        if (lacksTypes(scope)) {
            includes = includes(PRELUDE) + includes;
            scope = PortScope.of(parse(includes, workspace, purpose), headers, exports, spec, unlinkable);
        }
        restoreMacros(scope, workspace, purpose);
        Api api = new Api();
        new DeclarationSelector(scope, api).select();
        new MacroSelector(scope, scope.unit(), api, spec).select(workspace, includes);
        FunctionTables tables = new FunctionTables(spec.tables());
        tables.select(scope, api);
        api.skipLongNames();
        UnusualAttributes unusual = new UnusualAttributes(triplet);
        TypeCatalog catalog = new TypeCatalog(scope, naming);
        FunctionConventions conventions = new FunctionConventions(spec, scope.unit(), api);
        catalog.collect(api, conventions, spec);
        KeptRules kept = new KeptRules(spec.keeps(), api, catalog.callbacks());
        Measurements measurements = new Measurements(new CompilerQueries(includes));
        try {
            measurements.take(workspace, scope, api, catalog, unusual, purpose);
        } catch (PortException e) {
            throw e.hint("the portfile can name headers to include first in bindings.headers, and macros in"
                    + " bindings.definitions; a C++ library needs bindings.preset");
        }
        tables.requireCompiled(api);
        Set<String> macros = scope.unit().macros().keySet();
        Compilation compilation = new Compilation(
                macros.contains("__GNUC__") && !macros.contains("__clang__"),
                port.origin().equals(BuildSource.KIND),
                workspace.lines().flags().words());
        return new InterfaceAnalysis(
                includes,
                scope,
                api,
                spec,
                conventions,
                kept,
                catalog,
                measurements,
                triplet.isLinux() && callsLongjmp(port),
                unusual,
                compilation);
    }

    public NamedInRules named() {
        return new NamedInRules(this);
    }

    /** The type of a function's result, as the portfile states it if that is {@code void *}. */
    public CType result(Api.Callable function) {
        return conventions.result(function.name()).orElse(function.type().result());
    }

    /** The destructors for a struct or a handle's typedef, and then for the handles that it is made from. */
    public List<FunctionConventions.Destructor> destructors(CType freed) {
        HandleCatalog handles = catalog.handles();
        Optional<HandleCatalog.Handle> parent = freed instanceof Aggregate struct
                ? handles.parent(struct)
                : handles.named(freed).flatMap(handles::parent);
        return Stream.concat(
                        conventions.destructors(freed, api).stream(),
                        parent.stream().flatMap(handle -> destructors(handle.typedef()).stream()))
                .toList();
    }

    /** Only on Linux can the runtime see such a call, and only in a shared library. */
    private static boolean callsLongjmp(InstalledPort port) {
        return port.library().libraries().stream()
                .flatMap(file -> Stream.ofNullable(file.runtime()))
                .flatMap(file -> Binaries.undefinedSymbols(file).stream())
                .anyMatch(symbol -> symbol.matches("(_|sig)?longjmp|__longjmp_chk"));
    }

    /** It costs a run of the preprocessor, and so is done only if a macro of the port could have been popped. */
    private static void restoreMacros(PortScope scope, CompilerWorkspace workspace, String purpose) {
        TranslationUnit unit = scope.unit();
        if (!workspace.lines().toolchain().isMsvc()
                && unit.undefined().stream()
                        .flatMap(macro -> Stream.concat(
                                Stream.of(macro),
                                Stream.ofNullable(unit.macros().get(macro.name()))))
                        .anyMatch(macro -> scope.owns(macro.origin()))) {
            unit.restoreMacros(workspace
                    .check(workspace.lines().listMacros("headers.c"), purpose)
                    .out());
        }
    }

    private static boolean lacksTypes(PortScope scope) {
        return scope.unit().problems().stream()
                .anyMatch(problem ->
                        scope.owns(problem.origin()) && problem.fault() == TranslationUnit.Fault.UNKNOWN_TYPE);
    }

    private static TranslationUnit parse(String includes, CompilerWorkspace workspace, String purpose) {
        workspace.write("headers.c", includes);
        List<String> command = workspace.lines().preprocess("headers.c");
        return TranslationUnit.parse(workspace.check(command, purpose).out());
    }

    private static String includes(List<String> names) {
        return names.stream().map(name -> "#include <" + name + ">\n").collect(Collectors.joining());
    }
}
