package dev.nativeports.bind.cpp.read;

import dev.nativeports.bind.cpp.model.CppApi;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppRecord;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds what the templates have that the model lacks, so that the report can say so. */
final class Omissions {
    private Omissions() {}

    static void note(Listing headers, Set<CppFunction> foundFriends, CppApi api) {
        // They are all that libclang has no kind for and that has a name.
        headers.lines("unexposed").stream()
                .map(headers::place)
                .filter(place -> api.isOffered(place) && place.name().matches("[a-zA-Z]\\w*"))
                .forEach(place -> api.unread()
                        .put("template " + place.qualified(), "it is a variable template; use an inline helper"));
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
                    .filter(record -> record.functions().isEmpty()
                            && !pattern.members().isEmpty()
                            && (record.variables().isEmpty() || record.isFinal()))
                    .forEach(
                            record -> api.unread()
                                    .put(
                                            "template " + record.spelling(),
                                            "clang lists no methods of an instance that no class can derive from; use an inline helper"));
            pattern.friends().stream()
                    .filter(friend -> !foundFriends.contains(friend))
                    .forEach(
                            friend -> api.unread()
                                    .put(
                                            "template " + name + ": friend " + friend.name() + friend.parameterList(),
                                            "it is a template itself, or no call of it could be written; use an inline helper"));
        });
    }
}
