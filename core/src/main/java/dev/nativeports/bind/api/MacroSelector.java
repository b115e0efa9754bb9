package dev.nativeports.bind.api;

import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.c.Lexer;
import dev.nativeports.format.c.Literals;
import dev.nativeports.format.c.Macro;
import dev.nativeports.format.c.Token;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.format.c.UsedIdentifiers;
import dev.nativeports.port.portfile.BindingsSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Decides what each of a port's macros is. The compiler has the last word on those that look like numbers. */
final class MacroSelector {
    private static final Pattern CONSTANT_BUILTIN = Pattern.compile("__builtin_(inf|nan|huge_val|bswap)");
    private static final Set<String> OPERATORS = Set.of("sizeof", "_Alignof", "__alignof__", "__builtin_offsetof");

    private static final int LONGEST_TEXT = 65_534;

    private final PortScope scope;
    private final TranslationUnit unit;
    private final Api api;
    private final BindingsSpec spec;

    MacroSelector(PortScope scope, TranslationUnit unit, Api api, BindingsSpec spec) {
        this.scope = scope;
        this.unit = unit;
        this.api = api;
        this.spec = spec;
    }

    void select(CompilerWorkspace workspace, String includes) {
        List<Macro> macros = unit.macros().values().stream()
                .filter(macro -> scope.owns(macro.origin()))
                .toList();
        Map<String, List<Token>> expansions = Expansions.of(macros, workspace, includes);
        Map<String, CType.Function> prototypes = prototypes();
        for (Macro macro : macros) {
            List<Token> tokens = expansions.getOrDefault(macro.name(), List.of());
            List<String> parameters = macro.parameters();
            CType.Function prototype = prototypes.get(macro.name());
            Optional<String> missing = scope.missingSymbol(UsedIdentifiers.of(tokens));
            boolean unwanted = scope.isUnwanted(macro.name());
            if (!unwanted && parameters == null && alias(macro, Token.join(Expansions.bare(tokens)))) {
                continue;
            }
            if (unwanted) {
                api.skip(macro.name(), DeclarationSelector.UNWANTED);
            } else if (missing.isPresent()) {
                skip(macro, "it uses " + missing.get() + ", which the library does not export");
            } else if (prototype != null) {
                add(macro, prototype, Api.Route.MACRO, tokens);
            } else if (parameters != null) {
                functionLike(macro, parameters, tokens);
            } else if (!macro.body().isEmpty()) {
                objectLike(macro, Expansions.bare(tokens));
            }
        }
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
        if (forward.isEmpty()) {
            skip(
                    macro,
                    "it is a function-like macro, and the macros of the request or the portfile have no prototype for it");
        } else if (DeclarationSelector.takesVaList(forward.get().type())) {
            skip(macro, "it takes a va_list, which Java cannot make");
        } else if (!api.callables().containsKey(forward.get().callee())) {
            skip(macro, "it calls " + forward.get().callee() + ", which is not bound");
        } else if (!forward.get().callee().equals(macro.name())) {
            add(macro, forward.get().type(), Api.Route.MACRO, tokens);
        }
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
            text(macro, Literals.text(tokens));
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
        } else if (!isExpression(tokens)) {
            new ForwardingMacros(unit)
                    .infer(List.of(), tokens)
                    .filter(call -> api.callables().containsKey(call.callee())
                            && call.type().result().resolved() != CType.Basic.VOID)
                    .ifPresentOrElse(
                            call -> initializer(macro, call.type().result(), tokens),
                            () -> skip(macro, "it is a macro whose value is not a constant"));
        } else {
            pointerType(tokens, cast)
                    .ifPresentOrElse(
                            type -> api.add(
                                    new Api.Value(name, type, macro.origin(), null, true, UsedIdentifiers.of(tokens))),
                            () -> api.add(new Api.Constant(name, macro.origin(), null)));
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
        return calls && !last.isEmpty() && isExpression(last) ? Optional.of(last) : Optional.empty();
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

    private void text(Macro macro, String text) {
        // A class file takes two bytes for a zero, and six for a character beyond the first plane.
        long bytes =
                text.chars().map(c -> c > 0 && c < 0x80 ? 1 : c < 0x800 ? 2 : 3).sum();
        if (bytes > LONGEST_TEXT) {
            skip(macro, "it is text of more than " + LONGEST_TEXT + " bytes, which no Java constant can be");
        } else {
            api.add(new Api.Constant(macro.name(), macro.origin(), text));
        }
    }

    private Optional<CType> pointerType(List<Token> tokens, Optional<Cast> cast) {
        if (tokens.size() == 2 && tokens.get(0).is("&")) {
            return Optional.ofNullable(unit.declarations().get(tokens.get(1).text()))
                    .map(variable -> new CType.Pointer(variable.type()));
        }
        return cast.map(Cast::type).filter(type -> type.resolved() instanceof CType.Pointer);
    }

    /** Whether it is worth showing to the compiler: every word is known, and nothing is called. */
    private boolean isExpression(List<Token> tokens) {
        Token last = tokens.get(tokens.size() - 1);
        if (Expansions.split(tokens).size() > 1 || (last.kind() == Token.Kind.SIGN && !last.closes())) {
            return false;
        }
        boolean members = false;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            String word = token.text();
            boolean called = i + 1 < tokens.size() && tokens.get(i + 1).is("(");
            members |= token.is("->") || token.is("__builtin_offsetof");
            boolean known = OPERATORS.contains(word)
                    || CONSTANT_BUILTIN.matcher(word).lookingAt()
                    || (i > 0 && unit.isTypeWord(word))
                    || (!called
                            && (members
                                    || unit.enumConstants().containsKey(word)
                                    || unit.declarations().containsKey(word)));
            if (token.isWord() ? !known : token.kind() == Token.Kind.SIGN && ";{}=#@\\".contains(word)) {
                return false;
            }
        }
        return true;
    }

    private void initializer(Macro macro, CType type, List<Token> tokens) {
        add(macro, new CType.Function(type, List.of(), false), Api.Route.INITIALIZER, tokens);
    }

    private void add(Macro macro, CType.Function type, Api.Route route, List<Token> tokens) {
        api.add(new Api.Callable(
                macro.name(), type, macro.origin(), route, macro.name(), "", Set.of(), UsedIdentifiers.of(tokens)));
    }

    /** A function or constant that a macro only shadows keeps its binding. */
    private void skip(Macro macro, String reason) {
        if (!api.knows(macro.name())) {
            api.skip(macro.name(), reason);
        }
    }
}
