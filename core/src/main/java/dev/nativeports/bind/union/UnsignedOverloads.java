package dev.nativeports.bind.union;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Lets an unsigned 32-bit constant reach a 64-bit parameter with its true value. Once Java has widened the {@code int}, it
 * is like a {@code long} that has the same bits, so only an overload can tell the two apart.
 */
final class UnsignedOverloads {
    /** Each parameter doubles the overloads, so any further ones go by their value alone. */
    private static final int MOST = 8;

    private UnsignedOverloads() {}

    /** The method, and one for each choice of its unsigned 64-bit parameters that take an {@code int}. */
    static List<JavaMethod> of(JavaMethod method) {
        List<JavaVariable> parameters = method.parameters();
        List<Integer> wide = IntStream.range(0, parameters.size())
                .filter(i ->
                        parameters.get(i).unsigned() && parameters.get(i).type().equals("long"))
                .boxed()
                .toList();
        List<JavaMethod> methods = new ArrayList<>();
        methods.add(method.after(wide.stream()
                .skip(MOST)
                .map(i -> parameters.get(i).name())
                .map(name -> name + " = Jni.UNSIGNED.exactIfInt(" + name + ");")
                .toList()));
        for (int choice = 1; choice < 1 << Math.min(MOST, wide.size()); choice++) {
            List<JavaVariable> narrow = new ArrayList<>();
            StringJoiner call = new StringJoiner(", ", method.name() + "(", ");");
            for (JavaVariable parameter : parameters) {
                int place = wide.indexOf(narrow.size());
                boolean chosen = place >= 0 && place < MOST && (choice >> place & 1) != 0;
                narrow.add(chosen ? JavaVariable.of("int", parameter.name()) : parameter);
                call.add(chosen ? "Jni.UNSIGNED.exact(" + parameter.name() + ")" : parameter.name());
            }
            methods.add(new JavaMethod(
                    method.preamble(),
                    method.name().equals("call") && !method.modifiers().contains("static")
                            ? "public final"
                            : method.modifiers(),
                    method.result(),
                    method.name(),
                    narrow,
                    List.of((method.result().type().equals("void") ? "" : "return ") + call)));
        }
        return methods;
    }
}
