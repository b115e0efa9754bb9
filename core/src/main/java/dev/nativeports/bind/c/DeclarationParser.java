package dev.nativeports.bind.c;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Parses the declarations at file scope. Function bodies and initialisers are passed over. */
final class DeclarationParser {
    private final Cursor in;
    private final TranslationUnit unit;
    private final TypeParser types;

    DeclarationParser(List<Token> tokens, TranslationUnit unit) {
        this.in = new Cursor(tokens);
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
                unit.problems()
                        .add(new TranslationUnit.Problem(recover(), e.fault(), String.valueOf(e.getMessage()), origin));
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
            Uses uses = definition.isEmpty() ? Uses.NONE : Uses.of(definition);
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
        CType type = declared.type();
        if (attributes.contains("vector_size") || attributes.contains("ext_vector_type")) {
            type = new CType.Special(name);
        } else if (attributes.contains("mode")) {
            type = Keywords.withMode(type, attributes).orElse(new CType.Special(name));
        }
        CType.Named typedef = new CType.Named(name, type, origin);
        if (unit.typedefs().putIfAbsent(name, typedef) == null) {
            if (type.resolved() instanceof Aggregate aggregate) {
                aggregate.addName(typedef);
            } else if (type.resolved() instanceof Enumeration enumeration) {
                enumeration.addName(name);
            }
        }
    }

    /** Passes the declaration that starts here, and guesses its name: the word before its first bracket, or its last. */
    private String recover() {
        String name = in.peek().text();
        boolean settled = false;
        boolean body = false;
        int depth = 0;
        while (!in.atEnd()) {
            Token token = in.next();
            if (depth == 0 && token.isWord() && !settled && !Keywords.ATTRIBUTES.contains(token.text())) {
                name = token.text();
                settled = in.peek().is("(");
            }
            depth = Math.max(0, depth + token.nesting());
            if (depth == 0 && (token.is(";") || (token.is("}") && body))) {
                break;
            }
            body |= depth == 0 && token.is(")") && in.peek().is("{");
        }
        return name;
    }
}
