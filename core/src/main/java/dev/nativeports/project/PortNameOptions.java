package dev.nativeports.project;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.Nearest;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.ResolvedPort;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The ports that the parameters {@code without}, {@code bundle}, {@code shareBindings} and {@code shareLibraries} name. */
public record PortNameOptions(
        List<String> without, List<String> bundle, List<String> shareBindings, List<String> shareLibraries) {

    /** A warning for each name that will not have the effect that the user expects. */
    List<Message> mistakes(PortGraph graph) {
        List<String> known = graph.ports().stream().map(ResolvedPort::name).toList();
        Stream<Message> required = graph.ports().stream()
                .filter(port -> without.contains(port.name()) && !port.optional())
                .map(port -> Message.of(
                        Hint.parameter("without"),
                        " names " + port.name() + ", which stays because it is required: "
                                + String.join(" → ", port.chain())));
        return Stream.of(
                        required,
                        misspelt("without", without, known),
                        misspelt("bundle", bundle, known),
                        misspelt("shareBindings", shareBindings, known),
                        misspelt("shareLibraries", shareLibraries, known))
                .flatMap(Function.identity())
                .toList();
    }

    /** Only near misses, since one setting may serve several modules with different ports. */
    private static Stream<Message> misspelt(String parameter, List<String> names, List<String> known) {
        return names.stream()
                .filter(name -> !known.contains(name) && !name.endsWith("*"))
                .flatMap(name -> Nearest.to(name, known).stream()
                        .map(near -> Message.of(
                                Hint.parameter(parameter),
                                " names " + name + ", which the project does not use; did you mean " + near + "?")));
    }
}
