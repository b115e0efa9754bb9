package dev.nativeports.bind.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** The texts of a random library and of its two programs, as they grow. */
final class Draft {
    final Random random;
    final Dialect dialect;
    final RandomTypes types;
    final StringBuilder header = new StringBuilder();
    final StringBuilder source = new StringBuilder();

    /** The C program's functions beside its steps. */
    final StringBuilder helpers = new StringBuilder();

    /** The step that is being written, in each language. */
    final StringBuilder c = new StringBuilder();

    final StringBuilder java = new StringBuilder();

    /** The declarations that must have no binding. */
    final List<String> unbound = new ArrayList<>();

    /** Statements that declare one variable with one value. */
    record Variable(String c, String java) {}

    Draft(long seed, Dialect dialect) {
        this.random = new Random(seed);
        this.dialect = dialect;
        this.types = new RandomTypes(random, header, dialect);
    }

    void define(String prototype, String body) {
        header.append(prototype + ";\n");
        source.append(prototype + " { " + body + " }\n");
    }

    /** Adds lines to the header that the library itself does not see. */
    void forUsers(String lines) {
        header.append("#ifndef DEMO_BUILD\n" + lines + "\n#endif\n");
    }

    void both(String statement) {
        c.append(statement);
        java.append(statement);
    }

    void declare(RandomType type, String name) {
        Variable variable = variable(type, name);
        c.append(variable.c());
        java.append(variable.java());
    }

    Variable variable(RandomType type, String name) {
        if (type instanceof Scalar scalar) {
            Scalar.Literal value = scalar.literal(random);
            return new Variable(
                    type.c() + " " + name + " = " + value.c() + "; ",
                    type.java() + " " + name + " = " + value.java() + "; ");
        }
        Variable filled = fill(type, name, name);
        return new Variable(
                type.c() + " " + name + " = {0}; " + filled.c(),
                type.java() + " " + name + " = " + type.fresh() + "; " + filled.java());
    }

    /** Statements that set every number in a value that is no number itself. */
    Variable fill(RandomType type, String inC, String inJava) {
        StringBuilder cText = new StringBuilder();
        StringBuilder javaText = new StringBuilder();
        for (RandomType.Leaf leaf : type.leaves()) {
            Scalar.Literal value = leaf.type().literal(random);
            cText.append(leaf.inC(inC) + " = " + value.c() + "; ");
            javaText.append(inJava + leaf.setter().formatted(value.java()) + "; ");
        }
        return new Variable(cText.toString(), javaText.toString());
    }

    static String shown(String function, RandomType type, String value) {
        return type.leaves().stream()
                .map(leaf -> function + "(" + leaf.type().wordInC(leaf.inC(value)) + "); ")
                .collect(Collectors.joining());
    }

    static String shownInJava(RandomType type, String value) {
        return type.leaves().stream()
                .map(leaf -> "put(" + leaf.type().wordInJava(value + leaf.getter()) + "); ")
                .collect(Collectors.joining());
    }
}
