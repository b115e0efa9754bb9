package dev.nativeports.bind.api;

import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.Attributes;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Lexer;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.format.c.UsedIdentifiers;
import dev.nativeports.format.json.JsonString;
import java.util.Map;
import java.util.Set;

/** Binds the members of a portfile's {@code tables} as functions. */
record FunctionTables(Map<String, JsonString> tables) {
    void select(PortScope scope, Api api) {
        TranslationUnit unit = scope.unit();
        tables.forEach((name, expression) -> {
            CType type =
                    unit.typeName(new Lexer(name).tokens()).orElse(unit.tags().get(name));
            if (type == null) {
                api.skip(Bindings.Skipped.rule("tables", name), "the headers have no such struct");
            } else if (type.resolved() instanceof Aggregate table
                    && table.fields().stream().anyMatch(field -> field.type().pointee() instanceof CType.Function)) {
                table.fields().forEach(field -> add(field, table, expression, scope, api));
            } else {
                throw expression
                        .value()
                        .error(name + " is no struct of function pointers")
                        .hint("write the name of one");
            }
        });
    }

    /** Call it once the compiler has tried the functions. */
    void requireCompiled(Api api) {
        tables.values().forEach(expression -> {
            if (api.callables().values().stream()
                            .noneMatch(callable -> callable.home().equals("(" + expression + ")"))
                    && api.skipped().stream()
                            .anyMatch(skipped -> skipped.reason().equals(Api.NOT_IN_TABLE))) {
                throw expression
                        .value()
                        .error("the compiler does not accept " + expression + " as a pointer to that struct")
                        .hint("write the C expression by which a program gets it, such as get_api(2)");
            }
        });
    }

    private static void add(Aggregate.Field field, Aggregate table, JsonString expression, PortScope scope, Api api) {
        if (!(field.type().pointee() instanceof CType.Function function)) {
            return;
        } else if (api.knows(field.name())) {
            api.skip(table.declare("") + "." + field.name() + " as a function", "something else has that name");
        } else if (scope.isUnwanted(field.name()) || DeclarationSelector.takesVaList(function)) {
            api.skip(
                    field.name(),
                    scope.isUnwanted(field.name())
                            ? DeclarationSelector.UNWANTED
                            : "it takes a va_list, which Java cannot make");
        } else {
            api.add(new Api.Callable(
                    field.name(),
                    function,
                    field.origin(),
                    Api.Route.TABLE,
                    field.name(),
                    "(" + expression + ")",
                    new Attributes(),
                    UsedIdentifiers.of(new Lexer(expression.text()).tokens()),
                    Set.of()));
        }
    }
}
