package dev.nativeports.bind.api;

import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.c.Enumeration;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.format.c.Uses;
import java.util.Optional;

/** Chooses the functions, variables and enum constants to bind. */
record DeclarationSelector(PortScope scope, Api api) {
    static final String UNWANTED = "the portfile skips it";

    void select() {
        TranslationUnit unit = scope.unit();
        for (TranslationUnit.Problem problem : unit.problems()) {
            if (scope.owns(problem.origin())) {
                api.skip(problem.name(), "its declaration could not be read: " + problem.message());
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
    }

    private void add(Enumeration.Constant constant) {
        if (scope.isUnwanted(constant.name())) {
            api.skip(constant.name(), UNWANTED);
        } else {
            api.add(new Api.Constant(constant.name(), constant.origin(), null));
        }
    }

    private Optional<String> obstacle(Declaration declaration) {
        Exports exports = scope.exports();
        if (scope.isUnwanted(declaration.name())) {
            return Optional.of(UNWANTED);
        } else if (declaration.type().resolved() instanceof CType.Function function && takesVaList(function)) {
            return Optional.of("it takes a va_list, which Java cannot make");
        } else if (declaration.attributes().contains("unavailable")
                || (declaration.defined() && declaration.attributes().contains("error"))) {
            return Optional.of("the header marks it as unavailable");
        } else if (declaration.attributes().stream().anyMatch(scope.exports().foreignConventions()::contains)) {
            return Optional.of("it has a calling convention other than the platform's");
        } else if (isLinked(declaration)) {
            return Optional.empty();
        } else if (declaration.defined()) {
            return scope.missingSymbol(declaration.uses())
                    .map(symbol -> "it uses " + symbol + ", which the library does not export");
        }
        return exports.has(declaration) && declaration.isFunction()
                ? Optional.empty()
                : Optional.of("the library does not export it");
    }

    static boolean takesVaList(CType.Function function) {
        return function.parameters().stream()
                .anyMatch(parameter -> parameter.type().isVaList());
    }

    private boolean isLinked(Declaration declaration) {
        return scope.exports().isLinked(declaration)
                && !declaration.attributes().contains("static");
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
                    route == Api.Route.INLINE ? declaration.uses() : Uses.NONE));
        } else {
            boolean number = type.resolved() instanceof CType.Basic || type.resolved() instanceof Enumeration;
            api.add(new Api.Value(
                    name,
                    type,
                    declaration.origin(),
                    name,
                    declaration.defined() && type.isConst() && number,
                    declaration.uses()));
        }
    }
}
