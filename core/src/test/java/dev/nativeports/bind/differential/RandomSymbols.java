package dev.nativeports.bind.differential;

import java.util.Random;

/** Steps that use variables, and functions whose symbols are not simply their names. */
final class RandomSymbols {
    private final Draft draft;
    private final Random random;

    RandomSymbols(Draft draft) {
        this.draft = draft;
        this.random = draft.random;
    }

    /** The library sets it and the program reads it, and then the other way round. */
    void variable(String name) {
        RandomType type = draft.types.any();
        boolean local = !draft.dialect.windows() && random.nextInt(3) == 0;
        boolean atomic = type instanceof Scalar scalar && scalar.bits() > 0 && random.nextInt(5) == 0;
        String declaration = (local ? "__thread " : "") + (atomic ? "_Atomic " : "") + type.c() + " " + name + ";\n";
        draft.header.append("extern " + declaration);
        draft.source.append(declaration);
        draft.define("void " + name + "_set(void)", draft.variable(type, "v").c() + name + " = v;");
        draft.define("void " + name + "_show(void)", Draft.shown("note", type, name));
        Draft.Variable first = use(type, name);
        draft.c.append(first.c());
        draft.java.append(first.java());
        if (local) {
            Draft.Variable second = use(type, name);
            draft.helpers.append("static void *" + name + "_thread(void *p) { " + Draft.shown("put", type, name)
                    + second.c() + "return p; }\n");
            draft.c.append("pthread_t t; pthread_create(&t, 0, " + name + "_thread, 0); pthread_join(t, 0); "
                    + Draft.shown("put", type, name));
            String read = Draft.shownInJava(type, name + "()");
            draft.java.append("elsewhere(() -> { " + read + second.java() + "}); " + read);
        }
    }

    private Draft.Variable use(RandomType type, String name) {
        Draft.Variable write;
        if (type instanceof Scalar scalar) {
            Scalar.Literal value = scalar.literal(random);
            write = new Draft.Variable(name + " = " + value.c() + "; ", name + "(" + value.java() + "); ");
        } else {
            write = draft.fill(type, name, name + "()");
        }
        return new Draft.Variable(
                name + "_set(); " + Draft.shown("put", type, name) + write.c() + name + "_show(); ",
                name + "_set(); " + Draft.shownInJava(type, name + "()") + write.java() + name + "_show(); ");
    }

    /** It is called directly and by an inline function. The library may also have a namesake, which gives 0. */
    void function(String name) {
        String namesake = "int @_other(void) __asm__(\"@\");\nint @_other(void) { return 0; }\n";
        String real = "int @(void) { return " + (1 + random.nextInt(1000)) + "; }\n";
        switch (random.nextInt(draft.dialect.windows() ? 2 : 5)) {
            case 0 -> add(name, "int @(void) __asm__(\"@_label\");", real + namesake, "@()");
            case 1 -> add(name, "#pragma redefine_extname @ @_renamed\nint @(void);", real + namesake, "@()");
            case 2 -> {
                draft.forUsers("__asm__(\".symver %1$s, %1$s@OLD\");".formatted(name));
                draft.source.append(
                        "__asm__(\".symver %1$s_old, %1$s@OLD; .symver %1$s_new, %1$s@@NEW\");\n".formatted(name));
                add(name, "int @(void);", real.replace("@", "@_old") + "int @_new(void) { return 0; }\n", "@()");
            }
            case 3 -> add(name, "int @(void) __attribute__((weak));", real, "@ ? @() : -1");
            default -> {
                draft.unbound.add(name);
                add(name, "int @(void);\n#pragma weak @", "", "@ ? @() : -1");
            }
        }
    }

    private void add(String name, String declaration, String definitions, String use) {
        draft.header.append(declaration.replace("@", name) + "\n");
        draft.source.append(definitions.replace("@", name));
        draft.forUsers(("static inline int @_inline(void) { return " + use + "; }").replace("@", name));
        draft.both((definitions.isEmpty() ? "" : "put(" + name + "()); ") + "put(" + name + "_inline()); ");
    }
}
