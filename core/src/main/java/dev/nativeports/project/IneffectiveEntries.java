package dev.nativeports.project;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.port.BindingAdditions;
import dev.nativeports.port.PortId;
import dev.nativeports.port.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /** A folder's definitions are for its source files too, and are not judged by its headers. */
    private static boolean isIn(Request request, Bindings.Unmatched entry) {
        BindingAdditions own = request.additions();
        return switch (entry.list()) {
            case "macros" -> own.macros().contains(entry.entry());
            case "skip" -> own.skip().contains(entry.entry());
            default -> !request.isFolder() && own.definitions().contains(entry.entry());
        };
    }

    private static Message text(String port, Bindings.Unmatched entry, Optional<String> nearest) {
        String fault = switch (entry.list()) {
            case "macros" -> "which fits no macro of its headers";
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
