package dev.nativeports.bind.api;

import dev.nativeports.format.c.Attributes;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.c.Enumeration;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.format.c.UsedIdentifiers;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the functions, variables and enum constants to bind. */
final class DeclarationSelector {
    static final String UNWANTED = "the portfile skips it";

    private final PortScope scope;
    private final Api api;

    DeclarationSelector(PortScope scope, Api api) {
        this.scope = scope;
        this.api = api;
    }

    void select() {
        TranslationUnit unit = scope.unit();
        for (TranslationUnit.Problem problem : unit.problems()) {
            if (scope.owns(problem.origin())) {
                boolean read = problem.fault() == TranslationUnit.Fault.UNSUPPORTED;
                api.skip(problem.name(), (read ? "" : "its declaration could not be read: ") + problem.message());
            }
        }
        for (Declaration declaration : unit.declarations().values()) {
            if (scope.owns(declaration.origin()) || scope.exports().has(declaration)) {
                obstacle(declaration)
                        .ifPresentOrElse(reason -> api.skip(declaration.name(), reason), () -> add(declaration));
            }
        }
        unit.enumConstants().values().stream()
                .filter(constant -> scope.owns(constant.origin()))
                .forEach(this::add);
        // A function is of little use without the constants that it takes, wherever they are declared.
        api.callables().values().stream()
                .flatMap(callable -> enumsOf(callable.type()))
                .distinct()
                .flatMap(type -> type.constants().stream())
                .filter(constant -> !api.knows(constant.name())
                        && !scope.dependencyFiles().contains(constant.origin().file()))
                .toList()
                .forEach(this::add);
    }

    /** The enums that a type is, points to, takes or returns. */
    private static Stream<Enumeration> enumsOf(CType type) {
        CType plain = type.resolved();
        if (plain instanceof CType.Pointer pointer) {
            return enumsOf(pointer.target());
        } else if (plain instanceof CType.Array array) {
            return enumsOf(array.element());
        } else if (plain instanceof CType.Function function) {
            return Stream.concat(
                            Stream.of(function.result()),
                            function.parameters().stream().map(CType.Parameter::type))
                    .flatMap(DeclarationSelector::enumsOf);
        }
        return plain instanceof Enumeration enumeration ? Stream.of(enumeration) : Stream.empty();
    }

    private void add(Enumeration.Constant constant) {
        if (scope.isUnwanted(constant.name())) {
            api.skip(constant.name(), UNWANTED);
        } else {
            api.add(new Api.Constant(constant.name(), constant.origin()));
        }
    }

    private Optional<String> obstacle(Declaration declaration) {
        Exports exports = scope.exports();
        if (scope.isUnwanted(declaration.name())) {
            return Optional.of(UNWANTED);
        } else if (declaration.type().resolved() instanceof CType.Function function && takesVaList(function)) {
            return Optional.of("it takes a va_list, which Java cannot make");
        } else if (declaration.attributes().has("unavailable")
                || (declaration.defined() && declaration.attributes().has("error"))) {
            return Optional.of("the header marks it as unavailable");
        } else if (declaration.attributes().has(Attributes.ASSEMBLY)) {
            return Optional.of("assembly or a pragma in the header defines its symbol");
        } else if (Identifiers.isTooLong(declaration.symbol())) {
            return Optional.of(Identifiers.TOO_LONG);
        } else if (exports.isOutOfReach(declaration)) {
            return Optional.of("it is a thread's own variable, which a DLL cannot export");
        } else if (isLinked(declaration)) {
            return Optional.empty();
        } else if (declaration.defined()) {
            return scope.missingSymbol(declaration.uses())
                    .map(symbol -> "it uses " + symbol + ", which the library does not export");
        }
        return exports.lateLibrary(declaration).isPresent() && declaration.isFunction()
                ? Optional.empty()
                : Optional.of("the library does not export it");
    }

    static boolean takesVaList(CType.Function function) {
        return function.parameters().stream()
                .anyMatch(parameter -> parameter.type().isVaList());
    }

    private boolean isLinked(Declaration declaration) {
        return scope.exports().isLinked(declaration)
                && !declaration.attributes().has("static");
    }

    private void add(Declaration declaration) {
        String name = declaration.name();
        CType type = declaration.type();
        if (type.resolved() instanceof CType.Function function) {
            Api.Route route = isLinked(declaration)
                    ? Api.Route.DIRECT
                    : declaration.defined() ? Api.Route.INLINE : Api.Route.LATE;
            String library = scope.exports().lateLibrary(declaration).orElse("");
            api.add(new Api.Callable(
                    name,
                    function,
                    declaration.origin(),
                    route,
                    name,
                    library,
                    declaration.attributes(),
                    route == Api.Route.INLINE ? declaration.uses() : UsedIdentifiers.NONE,
                    Set.of()));
        } else {
            boolean number = type.resolved() instanceof CType.Basic || type.resolved() instanceof Enumeration;
            api.add(new Api.Value(
                    name,
                    type,
                    declaration.origin(),
                    name,
                    "&" + name,
                    declaration.defined() && type.isConst() && number,
                    declaration.uses()));
        }
    }
}
