package dev.nativeports.port;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.PortfileRules;
import dev.nativeports.port.portfile.TextRule;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What a project adds to a port: to its {@code bindings} section, and by {@code portfiles} to any part.
 */
public record BindingAdditions(
        List<String> headers, List<String> definitions, List<String> macros, List<String> skip, List<Path> portfiles) {
    public static final BindingAdditions NONE =
            new BindingAdditions(List.of(), List.of(), List.of(), List.of(), List.of());

    public BindingAdditions {
        require("headers", headers, PortfileRules.HEADER);
        require("definitions", definitions, PortfileRules.DEFINITION);
        require("macros", macros, PortfileRules.PROTOTYPE);
        require("skip", skip, PortfileRules.SKIPPED);
    }

    public boolean isEmpty() {
        return Stream.of(headers, definitions, macros, skip, portfiles).allMatch(List::isEmpty);
    }

    public BindingAdditions and(BindingAdditions more) {
        return new BindingAdditions(
                joined(headers, more.headers),
                joined(definitions, more.definitions),
                joined(macros, more.macros),
                joined(skip, more.skip),
                joined(portfiles, more.portfiles));
    }

    /** The portfile of {@code port} with the four lists. A definition replaces the port's of the same name. */
    public Portfile applyTo(Portfile portfile, String port) {
        if (Stream.of(headers, definitions, macros, skip).allMatch(List::isEmpty)) {
            return portfile;
        }
        BindingsSpec own = Objects.requireNonNullElse(portfile.bindings(), BindingsSpec.EMPTY);
        if (own.preset() != null && !(macros.isEmpty() && skip.isEmpty())) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            Message.of(
                                    Hint.field("macros"),
                                    " and ",
                                    Hint.field("skip"),
                                    " would have no effect on " + port))
                    .evidence("its preset " + own.preset() + " decides what is bound")
                    .hint("remove them, or change the preset in an overlay port");
        }
        boolean implied = own.headers().isEmpty() && (portfile.bindings() != null || headers.isEmpty());
        List<String> inC = own.bindsC()
                ? joined(implied ? List.of(portfile.probe().header()) : own.headers(), headers)
                : List.of();
        List<String> inCpp = own.bindsC() ? own.cppHeaders() : joined(own.cppHeaders(), headers);
        List<String> kept = own.definitions().stream()
                .filter(old -> definitions.stream().noneMatch(now -> name(now).equals(name(old))))
                .toList();
        return portfile.with(
                own.with(inC, joined(kept, definitions), joined(own.macros(), macros), joined(own.skip(), skip))
                        .withCpp(inCpp, own.cpp(), own.templates()));
    }

    private static String name(String definition) {
        return definition.split("=", 2)[0];
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    private static void require(String element, List<String> values, TextRule rule) {
        for (String value : values) {
            if (!rule.accepts(value)) {
                throw new PortException(
                                ErrorKind.INVALID_REQUEST,
                                Message.of(Hint.field(element), " in ", Hint.Term.BUILD_FILE, " has '" + value + "'"))
                        .hint("write " + rule.expected() + ", with commas between several");
            }
        }
    }
}
