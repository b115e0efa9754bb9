package dev.nativeports.bind.cpp.read;

import dev.nativeports.bind.cpp.model.CppApi;
import dev.nativeports.bind.cpp.model.CppRecord;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds what the class templates have that the model lacks, so that the report can say so. */
final class Omissions {
    private Omissions() {}

    static void note(CppApi api) {
        Map<String, List<CppRecord>> instances = api.records().values().stream()
                .filter(record -> record.type().declaration().isInstance()
                        && api.reached().containsKey(record.spelling()))
                .collect(Collectors.groupingBy(record -> record.type().place().qualified()));
        api.patterns().forEach((name, pattern) -> {
            List<CppRecord> own = instances.getOrDefault(name, List.of());
            if (!api.isOffered(pattern.place())) {
                return;
            } else if (own.isEmpty()) {
                api.unread().put("template " + name, "nothing names an instance of it; name one in bindings.templates");
                return;
            }
            own.stream()
                    .filter(record ->
                            (record.functions().isEmpty() && record.variables().isEmpty())
                                    ? !pattern.members().isEmpty()
                                    : record.isFinal())
                    .forEach(
                            record -> api.unread()
                                    .put(
                                            "template " + record.spelling(),
                                            "clang lists no methods of an instance that is final, or that no class can derive from; use an inline helper"));
            pattern.friends().stream()
                    .filter(friend -> !friend.matches("operator(==|!=|<|<<)"))
                    .forEach(friend -> api.unread()
                            .put(
                                    "template " + name + ": friend " + friend,
                                    "clang lists no friends that a class template defines; use an inline helper"));
        });
    }
}
