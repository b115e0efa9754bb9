package dev.nativeports.bind.api;

import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.Attributes;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.c.Lexer;
import dev.nativeports.format.c.Macro;
import dev.nativeports.format.c.Token;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.format.c.UsedIdentifiers;
import dev.nativeports.port.portfile.BindingsSpec;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Decides what each of a port's macros is. The compiler has the last word on those that look like numbers. */
final class MacroSelector {
    /** The elements of a string literal, by its prefix. */
    private static final Map<String, String> WIDE =
            Map.of("L\"", "wchar_t", "u\"", "unsigned short", "U\"", "unsigned");

    private final PortScope scope;
    private final TranslationUnit unit;
    private final MacroExpressions expressions;
    private final Api api;
    private final BindingsSpec spec;

    /** The functions as they are bound before any macro takes a name. */
    private final Map<String, Api.Callable> functions;

    MacroSelector(PortScope scope, TranslationUnit unit, Api api, BindingsSpec spec) {
        this.scope = scope;
        this.unit = unit;
        this.expressions = new MacroExpressions(unit);
        this.api = api;
        this.spec = spec;
        this.functions = Map.copyOf(api.callables());
    }

    void select(CompilerWorkspace workspace, String includes) {
        List<Macro> macros = unit.macros().values().stream()
                .filter(macro -> scope.owns(macro.origin()) || scope.overruled().contains(macro.name()) || hides(macro))
                // One that renames a function means the macro that has that function's name.
                .sorted(Comparator.comparing(macro -> macro.parameters() == null || !hides(macro)))
                .toList();
        Map<String, List<Token>> expansions = Expansions.of(macros, workspace, includes);
        Map<String, CType.Function> prototypes = prototypes();
        for (Macro macro : macros) {
            List<Token> tokens = expansions.getOrDefault(macro.name(), List.of());
            List<String> parameters = macro.parameters();
            CType.Function prototype = prototypes.get(macro.name());
            Optional<String> missing = scope.missingSymbol(UsedIdentifiers.of(tokens));
            boolean unwanted = scope.isUnwanted(macro.name());
            if (!unwanted
                    && (parameters == null
                            ? alias(macro, Token.join(Expansions.bare(tokens)))
                            : prototype == null && isPlainCall(macro, tokens))) {
                continue;
            }
            if (unwanted) {
                api.skip(macro.name(), DeclarationSelector.UNWANTED);
            } else if (missing.isPresent()) {
                skip(macro, "it uses " + missing.get() + ", which the library does not export");
            } else if (prototype != null) {
                addCall(macro, prototype, tokens, true);
            } else if (parameters != null) {
                functionLike(macro, parameters, tokens);
            } else if (!macro.body().isEmpty()) {
                objectLike(macro, Expansions.bare(tokens));
            }
        }
    }

    /** Whether a program that names a bound function or variable gets the macro instead. */
    private boolean hides(Macro macro) {
        return functions.containsKey(macro.name())
                || (macro.parameters() == null && api.values().containsKey(macro.name()));
    }

    private boolean isPlainCall(Macro macro, List<Token> tokens) {
        List<String> parameters = macro.parameters();
        return parameters != null
                && hides(macro)
                && new CheckingMacros(unit).isPlainCall(macro.name(), parameters.size(), tokens);
    }

    /** A prototype may use types that an older version of the library lacks, as long as it lacks the macro too. */
    private Map<String, CType.Function> prototypes() {
        Map<String, CType.Function> prototypes = new HashMap<>();
        for (String text : spec.macros()) {
            List<Token> tokens = new Lexer(text).tokens();
            Optional<CType.Parameter> declared = unit.fragment(tokens);
            if (declared.isPresent()
                    && declared.get().type() instanceof CType.Function function
                    && !function.variadic()) {
                prototypes.put(declared.get().name(), function);
            } else if (tokens.stream().noneMatch(token -> token.is("("))
                    || tokens.stream().anyMatch(this::isFunctionLike)) {
                String expected = "a C prototype with fixed parameters, such as int area(int width, int height)";
                throw FunctionConventions.invalid("bindings.macros", text, expected);
            }
        }
        return prototypes;
    }

    private boolean isFunctionLike(Token token) {
        Macro macro = unit.macros().get(token.text());
        return macro != null && macro.parameters() != null;
    }

    /** Binds a macro that only renames a function or a variable, and tells whether it is one. */
    private boolean alias(Macro macro, String target) {
        Api.Value variable = api.values().get(target);
        if (variable != null && variable.variable() != null) {
            api.add(new Api.Value(
                    macro.name(),
                    variable.type(),
                    variable.origin(),
                    variable.variable(),
                    "&" + macro.name(),
                    variable.fixed(),
                    variable.uses()));
            return true;
        }
        Api.Callable original = api.callables().get(target);
        if (original != null && !target.equals(macro.name())) {
            api.add(original.renamed(macro.name()));
        }
        return original != null || (target.equals(macro.name()) && api.knows(target));
    }

    private void functionLike(Macro macro, List<String> parameters, List<Token> tokens) {
        Optional<ForwardingMacros.Forward> forward = new ForwardingMacros(unit).infer(parameters, tokens);
        Api.Callable hidden = functions.get(macro.name());
        if (forward.isEmpty() && hidden != null && hasSameParameters(hidden.type(), parameters)) {
            addCall(macro, hidden.type(), tokens, false);
        } else if (forward.isEmpty()) {
            skip(
                    macro,
                    "it is a function-like macro, and the macros of the request or the portfile have no prototype for it");
        } else if (DeclarationSelector.takesVaList(forward.get().type())) {
            skip(macro, "it takes a va_list, which Java cannot make");
        } else if (!functions.containsKey(forward.get().callee())) {
            skip(macro, "it calls " + forward.get().callee() + ", which is not bound");
        } else {
            addCall(macro, forward.get().type(), tokens, false);
        }
    }

    private static boolean hasSameParameters(CType.Function function, List<String> parameters) {
        return !function.variadic()
                && function.parameters().size() == parameters.size()
                && parameters.stream().noneMatch(name -> name.endsWith("..."));
    }

    private void addCall(Macro macro, CType.Function prototype, List<Token> tokens, boolean stated) {
        if (prototype.result().pointee() != null && Token.join(tokens).matches(".*]\\s*\\)\\s*\\{.*")) {
            skip(macro, "its result may point into an array that lasts only for the call");
            return;
        }
        MacroArguments arguments = new MacroArguments(tokens, prototype, stated);
        arguments
                .obstacle()
                .ifPresentOrElse(
                        reason -> skip(macro, reason),
                        () -> add(macro, prototype, Api.Route.MACRO, tokens, arguments.sized()));
    }

    private void objectLike(Macro macro, List<Token> tokens) {
        String name = macro.name();
        String initialized = spec.initializers().get(name);
        Optional<Cast> cast = Cast.of(tokens, unit);
        Optional<List<Token>> afterCalls = afterCalls(tokens);
        if (initialized != null) {
            CType type = unit.typeName(new Lexer(initialized).tokens())
                    .orElseThrow(() -> FunctionConventions.invalid(
                            "bindings.initializers", initialized, "a type that the headers declare"));
            initializer(macro, type, tokens);
        } else if (tokens.isEmpty()) {
            skip(macro, "it is a macro with no value");
        } else if (tokens.stream().allMatch(token -> token.kind() == Token.Kind.STRING)) {
            api.add(new Api.Constant(name, macro.origin(), character(tokens), name));
        } else if (tokens.get(0).is("{")) {
            skip(macro, "it is an initialiser, and the portfile's bindings.initializers has no type for it");
        } else if (cast.isPresent() && cast.get().type().resolved() instanceof Aggregate) {
            initializer(macro, cast.get().type(), tokens);
        } else if (unit.typeName(tokens).isPresent()
                || (unit.tags().containsKey(Token.join(tokens))
                        && !unit.enumConstants().containsKey(Token.join(tokens)))) {
            skip(macro, "it is a macro that names a type");
        } else if (afterCalls.isPresent()) {
            valueAfterCalls(macro, afterCalls.get(), tokens);
        } else if (!expressions.isExpression(tokens)) {
            new ForwardingMacros(unit)
                    .infer(List.of(), tokens)
                    .filter(call -> functions.containsKey(call.callee())
                            && call.type().result().resolved() != CType.Basic.VOID)
                    .ifPresentOrElse(
                            call -> initializer(macro, call.type().result(), tokens),
                            () -> skip(macro, "it is a macro whose value is not a constant"));
        } else {
            expressions
                    .pointerType(tokens, cast)
                    .ifPresentOrElse(
                            type -> pointer(macro, type, tokens),
                            () -> api.add(new Api.Constant(
                                    name,
                                    macro.origin(),
                                    null,
                                    unit.enumConstants().containsKey(Token.join(tokens)) ? Token.join(tokens) : name)));
        }
    }

    /** The last operand of {@code start(), value}, by which a library sees that it is started before a value is used. */
    private Optional<List<Token>> afterCalls(List<Token> tokens) {
        List<List<Token>> operands = Expansions.split(tokens);
        List<Token> last = Expansions.bare(operands.get(operands.size() - 1));
        boolean calls = operands.size() > 1
                && operands.subList(0, operands.size() - 1).stream()
                        .allMatch(operand -> new ForwardingMacros(unit)
                                .infer(List.of(), operand)
                                .isPresent());
        return calls && !last.isEmpty() && expressions.isExpression(last) ? Optional.of(last) : Optional.empty();
    }

    /** A variable needs the calls. A number is the same without them, and stays a field in versions that drop them. */
    private void valueAfterCalls(Macro macro, List<Token> value, List<Token> tokens) {
        Declaration variable =
                value.size() == 1 ? unit.declarations().get(value.get(0).text()) : null;
        if (variable != null) {
            initializer(macro, variable.type().decayed(), tokens);
        } else {
            api.add(new Api.Constant(macro.name(), macro.origin(), null, Token.join(value)));
        }
    }

    private static String character(List<Token> literals) {
        return literals.stream()
                .flatMap(literal ->
                        WIDE.entrySet().stream().filter(prefix -> literal.text().startsWith(prefix.getKey())))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("char");
    }

    /** A field is read once, so a pointer that can change is a method. */
    private void pointer(Macro macro, CType type, List<Token> tokens) {
        if (expressions.canChange(tokens)) {
            initializer(macro, type, tokens);
        } else {
            api.add(new Api.Value(
                    macro.name(), type, macro.origin(), null, macro.name(), true, UsedIdentifiers.of(tokens)));
        }
    }

    private void initializer(Macro macro, CType type, List<Token> tokens) {
        add(macro, new CType.Function(type, List.of(), false), Api.Route.INITIALIZER, tokens, Set.of());
    }

    private void add(Macro macro, CType.Function type, Api.Route route, List<Token> tokens, Set<Integer> sized) {
        api.add(new Api.Callable(
                macro.name(),
                type,
                macro.origin(),
                route,
                macro.name(),
                "",
                new Attributes(),
                UsedIdentifiers.of(tokens),
                sized));
    }

    /** A constant or variable keeps its binding beside a function-like macro of its name. */
    private void skip(Macro macro, String reason) {
        if (!api.knows(macro.name())
                || hides(macro)
                || (macro.parameters() == null && api.constants().containsKey(macro.name()))) {
            api.skipMacro(macro.name(), reason);
        }
    }
}
