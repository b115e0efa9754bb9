package dev.nativeports.bind.union;

import dev.nativeports.bind.api.ShippedRuntime;
import java.util.List;
import nativeports.runtime.internal.Binding;
import org.jspecify.annotations.Nullable;

/**
 * A nested class of the bindings, as one platform needs it.
 *
 * @param base the class that it is a further name of; absent if it has its own members
 * @param constructors whole lines, beyond the one that takes a pointer
 * @param types whole lines, which declare the types that its methods use
 */
public record JavaClass(
        String javadoc,
        Kind kind,
        String name,
        @Nullable String base,
        String constructors,
        String types,
        List<JavaMethod> methods) {
    /** Which of the runtime's classes it descends from. */
    public enum Kind {
        STRUCT,
        CALLBACK
    }

    /** The same struct with the members of its base as its own. */
    JavaClass flattened(JavaClass from) {
        List<JavaMethod> own = from.methods.stream()
                .map(method -> method.body().get(0).endsWith("return this;")
                        ? new JavaMethod(
                                method.preamble(),
                                method.modifiers(),
                                JavaVariable.of(name, ""),
                                method.name(),
                                method.parameters(),
                                method.body())
                        : method)
                .toList();
        String renamed = from.constructors.replace("public " + from.name + "(", "public " + name + "(");
        return new JavaClass(javadoc, kind, name, null, renamed, types, own);
    }

    /** The class, with these members after its constructors. */
    String text(String members) {
        return text(parent(), types + members);
    }

    /** The class with its members in a superclass, which {@link #holder} writes. */
    String text(String parent, String members) {
        return "\n" + javadoc + "    public static class " + name + " extends " + parent + " {\n"
                + (base == null ? "        " + initialiser(name) + "\n" : "")
                + "        /** "
                + (kind == Kind.STRUCT
                        ? "Views the memory of another pointer, as a C cast does."
                        : "Takes the address of a C function.")
                + " */\n"
                + "        public " + name + "(Pointer pointer) { super(pointer); }\n"
                + constructors + members + "    }\n";
    }

    /** An abstract class with the members of one that has no base. */
    String holder(String holder, String members) {
        String allocator = "        protected " + holder + "(long count, int alignment) { super(count, alignment); }\n";
        return "\n    /** The members of {@link " + name + "}. */\n    public abstract static class " + holder
                + " extends " + parent() + " {\n"
                + "        protected " + holder + "(Pointer pointer) { super(pointer); }\n"
                + (kind == Kind.STRUCT ? allocator : "")
                + types + members.replace("return this;", "return (" + name + ") this;") + "    }\n";
    }

    private String parent() {
        return base != null ? base : kind == Kind.STRUCT ? "Struct<" + name + ">" : "Callback";
    }

    /** An initialiser that names the jar if the class path has only the runtime of another plugin version. */
    static String runtimeCheck(String name) {
        return """
                static {
                        try { %s.class.getName(); } catch (java.lang.NoClassDefFoundError e) {
                            throw new java.lang.UnsatisfiedLinkError(%s.class.getProtectionDomain().getCodeSource().getLocation()
                                    + " lacks the runtime that it was built with"
                                    + "\\n  hint: build that jar again with the plugin version of your nativeports-runtime");
                        }
                    }""".formatted(ShippedRuntime.nameOf(Binding.class), name);
    }

    /** What makes a class load its port, and refuse to work with another build's numbers. */
    public static String initialiser(String name) {
        return "static { " + ShippedRuntime.nameOf(Binding.class) + ".join(" + name
                + ".class, Jni.class, Jni.KEY, Jni.BUILD); }";
    }
}
