package dev.nativeports.port;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.PortfileRules;
import dev.nativeports.port.portfile.TextRule;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What a project adds to a port's {@code bindings} section. */
public record BindingAdditions(List<String> headers, List<String> definitions, List<String> macros, List<String> skip) {
    public static final BindingAdditions NONE = new BindingAdditions(List.of(), List.of(), List.of(), List.of());

    public BindingAdditions {
        require("headers", headers, PortfileRules.HEADER);
        require("definitions", definitions, PortfileRules.DEFINITION);
        require("macros", macros, PortfileRules.PROTOTYPE);
        require("skip", skip, TextRule.matching("[\\w*]+", "a name, where * stands for any text"));
    }

    public boolean isEmpty() {
        return Stream.of(headers, definitions, macros, skip).allMatch(List::isEmpty);
    }

    public BindingAdditions and(BindingAdditions more) {
        return new BindingAdditions(
                joined(headers, more.headers),
                joined(definitions, more.definitions),
                joined(macros, more.macros),
                joined(skip, more.skip));
    }

    /** The portfile of {@code port} with these. A definition replaces the port's of the same name. */
    public Portfile applyTo(Portfile portfile, String port) {
        if (isEmpty()) {
            return portfile;
        }
        BindingsSpec own = Objects.requireNonNullElse(portfile.bindings(), BindingsSpec.EMPTY);
        if (own.preset() != null && !(macros.isEmpty() && skip.isEmpty())) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "<macros> and <skip> would have no effect on " + port)
                    .evidence("its preset " + own.preset() + " decides what is bound")
                    .hint("remove them, or change the preset in an overlay port");
        }
        boolean implied = own.headers().isEmpty() && (portfile.bindings() != null || headers.isEmpty());
        List<String> kept = own.definitions().stream()
                .filter(old -> definitions.stream().noneMatch(now -> name(now).equals(name(old))))
                .toList();
        return portfile.with(own.with(
                joined(implied ? List.of(portfile.probe().header()) : own.headers(), headers),
                joined(kept, definitions),
                joined(own.macros(), macros),
                joined(own.skip(), skip)));
    }

    private static String name(String definition) {
        return definition.split("=", 2)[0];
    }

    private static List<String> joined(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    private static void require(String element, List<String> values, TextRule rule) {
        for (String value : values) {
            if (!rule.accepts(value)) {
                throw new PortException(ErrorKind.INVALID_REQUEST, "<" + element + "> in the POM has '" + value + "'")
                        .hint("write " + rule.expected() + ", with commas between several");
            }
        }
    }
}
