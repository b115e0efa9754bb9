package dev.nativeports.bind.cpp.map;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A call from C++ to Java. The result is absent for {@code void}. */
public record Upcall(List<Parameter> parameters, Optional<Codec> result) {
    /** With {@code goesBack}, C++ gets what Java has left in it. */
    record Parameter(Codec codec, boolean goesBack) {}

    public List<String> types() {
        return parameters.stream()
                .map(parameter -> parameter.codec().declared())
                .toList();
    }

    public String resultType() {
        return result.map(Codec::declared).orElse("void");
    }

    public Set<Long> needs() {
        return codecs().flatMap(codec -> codec.needs().stream()).collect(Collectors.toSet());
    }

    /** The class in callbacks.h that makes it. */
    public String cpp() {
        return Stream.concat(
                        Stream.of(result.map(Codec::cpp).orElse("np_::Nothing")),
                        parameters.stream().map(parameter -> parameter.codec().cpp()))
                .collect(Collectors.joining(", ", "np_::Callback<", ">"));
    }

    /** The statements that serve it from the call {@code c$}, with this method. */
    public List<String> java(String method) {
        List<String> lines = new ArrayList<>();
        List<String> names = IntStream.range(0, parameters.size())
                .mapToObj(i -> "a" + i + "$")
                .toList();
        for (int i = 0; i < names.size(); i++) {
            Codec codec = parameters.get(i).codec();
            lines.add("%s %s = c$.read(%s);".formatted(codec.declared(), names.get(i), codec.java()));
        }
        lines.add(result.map(codec -> codec.declared() + " r$ = ").orElse("") + method + "(" + String.join(", ", names)
                + ");");
        for (int i = 0; i < names.size(); i++) {
            if (parameters.get(i).goesBack()) {
                lines.add(
                        "c$.write(%s, %s);".formatted(parameters.get(i).codec().java(), names.get(i)));
            }
        }
        result.ifPresent(codec -> lines.add("c$.write(%s, r$);".formatted(codec.java())));
        return lines;
    }

    private Stream<Codec> codecs() {
        return Stream.concat(parameters.stream().map(Parameter::codec), result.stream());
    }
}
