package dev.nativeports.project;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.format.json.Json;
import dev.nativeports.port.BindingAdditions;
import dev.nativeports.port.PortId;
import dev.nativeports.port.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Warns of the entries in a project's requests that match nothing on any target. A port's own may serve other versions. */
final class IneffectiveEntries {
    private IneffectiveEntries() {}

    static List<Message> warnings(List<Request> requests, Map<PortId, Bindings> bindings) {
        List<Message> warnings = new ArrayList<>();
        for (Request request : requests) {
            List<Bindings> targets = bindings.entrySet().stream()
                    .filter(port -> port.getKey().name().equals(request.name()))
                    .map(Map.Entry::getValue)
                    .toList();
            warnings.addAll(ofPortfiles(request, targets));
            targets.stream()
                    .limit(1)
                    .flatMap(first -> first.unmatched().stream())
                    .filter(entry -> isIn(request, entry))
                    .forEach(entry -> {
                        List<Bindings.Unmatched> everywhere = targets.stream()
                                .flatMap(target -> target.unmatched().stream())
                                .filter(other -> other.list().equals(entry.list())
                                        && other.entry().equals(entry.entry()))
                                .toList();
                        if (everywhere.size() >= targets.size()) {
                            warnings.add(text(
                                    request.name(),
                                    entry,
                                    everywhere.stream()
                                            .flatMap(each -> Stream.ofNullable(each.nearest()))
                                            .findFirst()));
                        }
                    });
        }
        return warnings;
    }

    /** The rules of the project's own portfiles that name nothing. */
    private static List<Message> ofPortfiles(Request request, List<Bindings> targets) {
        List<Message> warnings = new ArrayList<>();
        for (Path file : request.additions().portfiles()) {
            Set<String> words = Set.copyOf(List.of(Json.text(Json.tree(file)).split("[^\\w*]+", -1)));
            targets.stream()
                    .limit(1)
                    .flatMap(first -> first.skipped().stream())
                    .filter(skipped ->
                            skipped.ruleEntry().filter(words::contains).isPresent())
                    .filter(skipped -> targets.stream()
                            .allMatch(target -> target.skipped().stream()
                                    .anyMatch(other -> other.name().equals(skipped.name()))))
                    .forEach(skipped ->
                            warnings.add(Message.of(file + " has " + skipped.name() + ", but " + skipped.reason())));
        }
        return warnings;
    }

    /** A folder's definitions are for its source files too, and are not judged by its headers. */
    private static boolean isIn(Request request, Bindings.Unmatched entry) {
        BindingAdditions own = request.additions();
        return switch (entry.list()) {
            case "macros" -> own.macros().contains(entry.entry());
            case "skip" -> own.skip().contains(entry.entry());
            case "templates" -> true;
            default -> !request.isFolder() && own.definitions().contains(entry.entry());
        };
    }

    private static Message text(String port, Bindings.Unmatched entry, Optional<String> nearest) {
        String fault = switch (entry.list()) {
            case "macros" -> "which fits no macro of its headers";
            case "templates" -> "which is no instance of a template in its headers";
            case "skip" -> "which matches nothing that its headers declare";
            default -> "which none of its headers mentions";
        };
        return Message.of(
                Hint.field(entry.list()),
                " of " + port + " has " + entry.entry() + ", " + fault + "; ",
                nearest.map(name -> Message.of("did you mean " + name + "?"))
                        .orElse(Message.of(
                                "correct or remove it, or add the header that it is for to ", Hint.field("headers"))));
    }
}
