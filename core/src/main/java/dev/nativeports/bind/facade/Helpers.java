package dev.nativeports.bind.facade;

import dev.nativeports.bind.union.JavaMethod;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.store.Hashes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One platform's methods of the class that keeps the rare paths out of an {@code Api} class. Each is written once. */
final class Helpers {
    private final Map<String, JavaMethod> methods = new LinkedHashMap<>();

    /** The qualified name of the method with this body. Platforms that have the same body share it. */
    String method(String purpose, String result, List<JavaVariable> parameters, List<String> body) {
        return method(purpose, result + parameters + body, result, parameters, () -> body);
    }

    /** The same for a method whose body may differ between platforms that have the same {@code id}. */
    String method(
            String purpose, String id, String result, List<JavaVariable> parameters, Supplier<List<String>> body) {
        String name = purpose + "_" + Hashes.sha256(id).substring(0, 10);
        methods.computeIfAbsent(
                name,
                unknown -> new JavaMethod("", "static", JavaVariable.of(result, ""), name, parameters, body.get()));
        return FacadeNames.CHECKS + "." + name;
    }

    List<JavaMethod> methods() {
        return List.copyOf(methods.values());
    }
}
