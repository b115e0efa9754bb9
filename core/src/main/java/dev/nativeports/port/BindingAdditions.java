package dev.nativeports.port;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.port.portfile.CppCheck;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.PortfileRules;
import dev.nativeports.port.portfile.TextRule;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a project adds to a port: to its {@code bindings} section, and by {@code portfiles} to any part.
 *
 * @param libraries those to derive the port for, where its package has more
 */
public record BindingAdditions(
        List<String> headers,
        List<String> definitions,
        List<String> macros,
        List<String> skip,
        List<Path> portfiles,
        boolean cpp,
        List<String> templates,
        List<String> libraries) {
    public static final BindingAdditions NONE =
            new BindingAdditions(List.of(), List.of(), List.of(), List.of(), List.of());

    /** With none of the settings for C++. */
    public BindingAdditions(
            List<String> headers,
            List<String> definitions,
            List<String> macros,
            List<String> skip,
            List<Path> portfiles) {
        this(headers, definitions, macros, skip, portfiles, false, List.of(), List.of());
    }

    public BindingAdditions {
        require("headers", headers, PortfileRules.HEADER);
        require("definitions", definitions, PortfileRules.DEFINITION);
        require("macros", macros, PortfileRules.PROTOTYPE);
        require("skip", skip, PortfileRules.SKIPPED);
        require("templates", templates, CppCheck::isTemplateId, PortfileRules.TEMPLATE);
        require("libraries", libraries, PortfileRules.LIBRARY);
    }

    public boolean isEmpty() {
        return !cpp
                && Stream.of(headers, definitions, macros, skip, portfiles, templates, libraries)
                        .allMatch(List::isEmpty);
    }

    public BindingAdditions and(BindingAdditions more) {
        return new BindingAdditions(
                joined(headers, more.headers),
                joined(definitions, more.definitions),
                joined(macros, more.macros),
                joined(skip, more.skip),
                joined(portfiles, more.portfiles),
                cpp || more.cpp,
                joined(templates, more.templates),
                joined(libraries, more.libraries));
    }

    /** The portfile of {@code port} with what is added to its bindings. A definition replaces the port's of the same name. */
    public Portfile applyTo(Portfile portfile, String port) {
        if (!cpp && Stream.of(headers, definitions, macros, skip, templates).allMatch(List::isEmpty)) {
            return portfile;
        }
        BindingsSpec own = Objects.requireNonNullElse(portfile.bindings(), BindingsSpec.EMPTY);
        if (own.preset() != null && !(macros.isEmpty() && skip.isEmpty())) {
            throw overruled("macros", "skip", port, own);
        } else if (own.preset() != null && (cpp || !templates.isEmpty())) {
            throw overruled("cpp", "templates", port, own);
        }
        List<String> kept = own.definitions().stream()
                .filter(old -> definitions.stream().noneMatch(now -> name(now).equals(name(old))))
                .toList();
        // A port with no bindings is no C library, or it would have them.
        boolean onlyCpp = !own.bindsC() || (cpp && portfile.bindings() == null);
        List<String> addedToC = headers.stream()
                .filter(header -> !onlyCpp && !own.cppHeaders().contains(header))
                .toList();
        boolean implied = own.headers().isEmpty()
                && own.cppHeaders().isEmpty()
                && (portfile.bindings() != null || headers.isEmpty());
        List<String> probed = implied ? List.of(portfile.probe().header()) : List.of();
        BindingsSpec all = own.with(
                        onlyCpp ? List.of() : joined(joined(probed, own.headers()), addedToC),
                        joined(kept, definitions),
                        joined(own.macros(), macros),
                        joined(own.skip(), skip))
                .withCpp(
                        onlyCpp ? joined(joined(probed, own.cppHeaders()), headers) : own.cppHeaders(),
                        own.cpp() || (!onlyCpp && (cpp || addedToC.size() < headers.size())),
                        joined(own.templates(), templates));
        if (!templates.isEmpty() && !all.bindsCpp()) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            Message.of(Hint.field("templates"), " would have no effect on " + port))
                    .evidence("only its C API is bound")
                    .hint("add ", Hint.field("cpp", "true"));
        }
        return portfile.with(all);
    }

    private static PortException overruled(String one, String other, String port, BindingsSpec own) {
        return new PortException(
                        ErrorKind.INVALID_REQUEST,
                        Message.of(Hint.field(one), " and ", Hint.field(other), " would have no effect on " + port))
                .evidence("its preset " + own.preset() + " decides what is bound")
                .hint("remove them, or change the preset in an overlay port");
    }

    private static String name(String definition) {
        return definition.split("=", 2)[0];
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    private static void require(String element, List<String> values, TextRule rule) {
        require(element, values, rule::accepts, rule);
    }

    private static void require(String element, List<String> values, Predicate<String> valid, TextRule rule) {
        for (String value : values) {
            if (!valid.test(value)) {
                throw new PortException(
                                ErrorKind.INVALID_REQUEST,
                                Message.of(Hint.field(element), " in ", Hint.Term.BUILD_FILE, " has '" + value + "'"))
                        .hint("write " + rule.expected() + ", with commas between several");
            }
        }
    }
}
