package dev.nativeports.format.c;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Parses the declarations at file scope. Function bodies and initialisers are passed over. */
final class DeclarationParser {
    private final TokenCursor in;
    private final TranslationUnit unit;
    private final SymbolNames symbols = new SymbolNames();
    private final Pragmas pragmas;
    private final TypeParser types;

    DeclarationParser(Lexer lexer, TranslationUnit unit) {
        this.in = new TokenCursor(lexer.tokens());
        this.pragmas = new Pragmas(lexer.pragmas(), symbols);
        this.unit = unit;
        this.types = new TypeParser(in, unit, pragmas);
    }

    void parseAll() {
        while (!in.atEnd()) {
            int start = in.position();
            Origin origin = in.peek().origin();
            pragmas.advanceTo(start);
            try {
                declaration(origin);
            } catch (SyntaxException e) {
                in.moveTo(start);
                boolean typedef = in.peek().is("typedef")
                        || (in.peek().is("__extension__") && in.peek(1).is("typedef"));
                String name = ErrorRecovery.passDeclaration(in);
                unit.problems()
                        .add(new TranslationUnit.Problem(name, e.fault(), String.valueOf(e.getMessage()), origin));
                if (typedef && !unit.isTypeWord(name)) {
                    // The compiler knows its size, so what uses it can still pass its bytes.
                    unit.typedefs().put(name, new CType.Named(name, new CType.Special(name), origin));
                }
            }
        }
        pragmas.advanceTo(in.position());
        unit.declarations().replaceAll((name, declaration) -> symbols.applyTo(declaration));
    }

    private void declaration(Origin origin) {
        Attributes common = new Attributes();
        in.accept("__extension__");
        types.attributes(common);
        Optional<String> assembly = label();
        assembly.ifPresent(symbols::readAssembly);
        if (assembly.isPresent() || types.skipEmpty()) {
            return;
        }
        CType base = types.specifiers(common);
        if (in.accept(";")) {
            return;
        }
        do {
            Attributes attributes = new Attributes().and(common);
            TypeParser.Declarator declarator = types.declarator(attributes);
            if (declarator.name().isEmpty()) {
                throw new SyntaxException(
                        "expected a name but found '" + in.peek().text() + "'");
            }
            String symbol = label().orElse(declarator.name());
            types.attributes(attributes);
            CType type = AttributedTypes.apply(base, declarator.derive(), attributes);
            if (attributes.has("typedef")) {
                typedef(declarator.name(), AttributedTypes.marked(type, pragmas.ofFunctionType()), attributes, origin);
                continue;
            }
            boolean function = type.resolved() instanceof CType.Function;
            boolean body = function && in.peek().is("{");
            List<Token> definition = body ? in.group() : in.accept("=") ? in.expression() : List.of();
            attributes.addAll(function ? pragmas.ofFunction(origin) : pragmas.ofVariable(origin));
            UsedIdentifiers uses = definition.isEmpty() ? UsedIdentifiers.NONE : UsedIdentifiers.of(definition);
            boolean defined = body || !definition.isEmpty() || (!function && attributes.has("static"));
            Declaration found =
                    aliased(new Declaration(declarator.name(), type, origin, symbol, defined, uses, attributes));
            unit.declarations().merge(found.name(), found, Declaration::merge);
            if (body) {
                return;
            }
        } while (in.accept(","));
        in.expect(";");
    }

    /** A weak reference is another name for a symbol, and an alias or an indirect function is a definition. */
    private static Declaration aliased(Declaration plain) {
        Attributes attributes = plain.attributes();
        Optional<String> other = Stream.of("weakref", "alias", "ifunc")
                .flatMap(name -> attributes.texts(name).stream())
                .filter(text -> !text.isEmpty())
                .findFirst();
        if (other.isEmpty()) {
            return plain;
        } else if (attributes.has("weakref")) {
            attributes.remove("static");
            attributes.add("weak");
            return new Declaration(
                    plain.name(), plain.type(), plain.origin(), other.get(), false, plain.uses(), attributes);
        }
        UsedIdentifiers uses = new UsedIdentifiers(Set.of(other.get()), Set.of(other.get()));
        return new Declaration(plain.name(), plain.type(), plain.origin(), plain.symbol(), true, uses, attributes);
    }

    private Optional<String> label() {
        if (!Keywords.ASM.contains(in.peek().text())) {
            return Optional.empty();
        }
        in.next();
        while (Keywords.isQualifier(in.peek().text())) {
            in.next();
        }
        return Optional.of(Literals.text(in.group()));
    }

    private void typedef(String name, CType declared, Attributes attributes, Origin origin) {
        CType type =
                declared instanceof CType.Special special && special.spelling().startsWith(AttributedTypes.TYPEOF)
                        ? new CType.Special(name, special.vector())
                        : declared;
        if (type.resolved() instanceof Aggregate aggregate) {
            if (attributes.has(Attributes.BYTE_ORDER) && aggregate.spelling().isPresent()) {
                // It has the members of the struct, and not its class.
                type = new CType.Special(name);
                unit.problems()
                        .add(new TranslationUnit.Problem(
                                "the members of " + name,
                                TranslationUnit.Fault.UNSUPPORTED,
                                "it gives " + aggregate.declare("") + " another byte order",
                                origin));
            } else {
                aggregate.attributes().addAll(attributes);
            }
        }
        CType.Named typedef = new CType.Named(name, type, origin, attributes.unusual());
        if (unit.typedefs().putIfAbsent(name, typedef) == null) {
            if (type.resolved() instanceof Aggregate aggregate) {
                aggregate.addName(typedef);
            } else if (type.resolved() instanceof Enumeration enumeration) {
                enumeration.addName(name);
            }
        }
    }
}
