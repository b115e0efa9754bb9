package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.Keys;
import dev.nativeports.bind.cpp.model.CppType;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Set;

/** Has the compiler confirm the values that clang has given to constants, since a header may ask which of them is reading it. */
final class Agreements {
    private static final int LONGEST_TEXT = 200;

    private Agreements() {}

    static Set<Long> of(CppType type, CppType.Enumerator constant, Plan plan) {
        CppType outer = type.declaration().outer();
        String qualified = type.declaration().isScoped()
                ? type.spelling() + "::" + constant.name()
                : outer != null
                        ? outer.spelling() + "::" + constant.name()
                        : type.place().named(constant.name()).qualified();
        return of(qualified, constant.name(), constant.value(), plan);
    }

    /** What a field with this value needs. */
    static Set<Long> of(String qualified, String name, Object value, Plan plan) {
        String test;
        if (value instanceof Long number) {
            test = "static_cast<unsigned long long>(%s) == %sULL".formatted(qualified, Long.toUnsignedString(number));
        } else if (value instanceof Double number && Double.isFinite(number)) {
            test = "static_cast<double>(%s) == %s".formatted(qualified, Double.toHexString(number));
        } else if (value instanceof String text && text.length() <= LONGEST_TEXT) {
            String escaped = HexFormat.of().withPrefix("\\x").formatHex(text.getBytes(StandardCharsets.UTF_8));
            test = "std::string_view(%s) == \"%s\"".formatted(qualified, escaped);
        } else {
            return Set.of();
        }
        String assertion = "static_assert(NP_AGREES(" + test + "), \"its value depends on the compiler\");";
        // A macro of the same name would hide it from the test.
        String code = qualified.equals(name) ? assertion : "#ifndef " + name + "\n" + assertion + "\n#endif";
        long key = Keys.of("value of " + qualified);
        plan.add(new Unit(key, "constants", code, Set.of(), Unit.Kind.CONSTANT));
        Outcome outcome = plan.outcome("value of " + qualified, qualified, false);
        outcome.ways().add(Set.of(key));
        return Set.of(key);
    }
}
