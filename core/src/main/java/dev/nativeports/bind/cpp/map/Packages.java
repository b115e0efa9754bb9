package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.model.CppApi;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.Place;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Java packages of namespaces. The outermost one that has most of a library is dropped. */
public final class Packages {
    private final String root;
    private final Names names;
    private final String dropped;

    Packages(String portPackage, Names names, CppApi api) {
        this.root = portPackage + ".cpp";
        this.names = names;
        Map<String, Long> counts = Stream.of(
                        api.reached().values().stream().map(CppType::place),
                        api.functions().values().stream().map(CppFunction::place))
                .flatMap(places -> places)
                .filter(place -> api.isOffered(place) && !place.namespaces().isEmpty())
                .collect(Collectors.groupingBy(place -> place.namespaces().get(0), Collectors.counting()));
        long all = counts.values().stream().mapToLong(Long::longValue).sum();
        dropped = counts.entrySet().stream()
                .filter(count -> 2 * count.getValue() > all)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("");
    }

    public String root() {
        return root;
    }

    public String of(Place place) {
        List<String> namespaces = place.namespaces();
        return Stream.concat(
                        Stream.of(root),
                        namespaces.stream()
                                .skip(!namespaces.isEmpty() && namespaces.get(0).equals(dropped) ? 1 : 0)
                                .filter(name -> !name.isEmpty())
                                .map(name -> name.equals(Names.FUNCTIONS) ? name + "_" : names.variable(name)))
                .collect(Collectors.joining("."));
    }
}
