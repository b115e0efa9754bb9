package dev.nativeports.format.c;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Parses the declarations at file scope. Function bodies and initialisers are passed over. */
final class DeclarationParser {
    private final TokenCursor in;
    private final TranslationUnit unit;
    private final TypeParser types;

    DeclarationParser(List<Token> tokens, TranslationUnit unit) {
        this.in = new TokenCursor(tokens);
        this.unit = unit;
        this.types = new TypeParser(in, unit);
    }

    void parseAll() {
        while (!in.atEnd()) {
            int start = in.position();
            Origin origin = in.peek().origin();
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
    }

    private void declaration(Origin origin) {
        Set<String> common = new HashSet<>();
        in.accept("__extension__");
        types.attributes(common);
        if (types.skipEmpty() || label().isPresent()) {
            return;
        }
        CType base = types.specifiers(common);
        if (in.accept(";")) {
            return;
        }
        do {
            Set<String> attributes = new HashSet<>(common);
            CType.Parameter declared = types.declarator(base, attributes);
            if (declared.name().isEmpty()) {
                throw new SyntaxException(
                        "expected a name but found '" + in.peek().text() + "'");
            }
            String symbol = label().orElse(declared.name());
            types.attributes(attributes);
            if (attributes.contains("typedef")) {
                typedef(declared, attributes, origin);
                continue;
            }
            boolean function = declared.type().resolved() instanceof CType.Function;
            boolean body = function && in.peek().is("{");
            List<Token> definition = body ? in.group() : in.accept("=") ? in.expression() : List.of();
            UsedIdentifiers uses = definition.isEmpty() ? UsedIdentifiers.NONE : UsedIdentifiers.of(definition);
            boolean defined = body || !definition.isEmpty() || (!function && attributes.contains("static"));
            Declaration found =
                    new Declaration(declared.name(), declared.type(), origin, symbol, defined, uses, attributes);
            unit.declarations().merge(found.name(), found, Declaration::merge);
            if (body) {
                return;
            }
        } while (in.accept(","));
        in.expect(";");
    }

    private Optional<String> label() {
        if (!Keywords.ASM.contains(in.peek().text())) {
            return Optional.empty();
        }
        in.next();
        return Optional.of(Literals.text(in.group()));
    }

    private void typedef(CType.Parameter declared, Set<String> attributes, Origin origin) {
        String name = declared.name();
        CType type = Keywords.resized(declared.type(), attributes).orElse(new CType.Special(name));
        CType.Named typedef = new CType.Named(name, type, origin);
        if (unit.typedefs().putIfAbsent(name, typedef) == null) {
            if (type.resolved() instanceof Aggregate aggregate) {
                aggregate.addName(typedef);
            } else if (type.resolved() instanceof Enumeration enumeration) {
                enumeration.addName(name);
            }
        }
    }
}
