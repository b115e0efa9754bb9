package dev.nativeports.bind.api;

import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.c.Token;
import dev.nativeports.format.c.TokenCursor;
import dev.nativeports.format.c.TranslationUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Works out the prototype of a function-like macro that only passes its arguments on to a function. */
final class ForwardingMacros {

    private final TranslationUnit unit;

    ForwardingMacros(TranslationUnit unit) {
        this.unit = unit;
    }

    /** The macro's prototype, and the function that it calls. */
    record Forward(CType.Function type, String callee) {}

    Optional<Forward> infer(List<String> names, List<Token> expansion) {
        Optional<Cast> cast = Cast.of(expansion, unit);
        List<Token> call = Expansions.bare(cast.map(Cast::operand).orElse(expansion));
        if (call.size() < 3 || !call.get(1).is("(") || TokenCursor.closing(call, 1) != call.size() - 1) {
            return Optional.empty();
        }
        Declaration callee = unit.declarations().get(call.get(0).text());
        if (callee == null
                || !(callee.type().resolved() instanceof CType.Function function)
                || names.stream().anyMatch(name -> name.endsWith("..."))) {
            return Optional.empty();
        }
        Map<String, CType> types = new HashMap<>();
        List<List<Token>> arguments = Expansions.split(call.subList(2, call.size() - 1));
        for (int i = 0; i < Math.min(arguments.size(), function.parameters().size()); i++) {
            Optional<Cast> converted = Cast.of(arguments.get(i), unit);
            List<Token> argument = Expansions.bare(converted.map(Cast::operand).orElse(arguments.get(i)));
            if (argument.size() == 1) {
                // A cast to a pointer is there to let any pointer in.
                CType declared = function.parameters().get(i).type();
                boolean anyPointer = converted.isPresent() && declared.resolved() instanceof CType.Pointer;
                types.putIfAbsent(argument.get(0).text(), anyPointer ? new CType.Pointer(CType.Basic.VOID) : declared);
            }
        }
        List<CType.Parameter> parameters = new ArrayList<>();
        for (String name : names) {
            CType type = types.get(Expansions.argument(parameters.size()));
            if (type == null) {
                return Optional.empty();
            }
            parameters.add(new CType.Parameter(name, type));
        }
        CType result = cast.map(Cast::type).orElse(function.result());
        return Optional.of(new Forward(new CType.Function(result, parameters, false), callee.name()));
    }
}
