package dev.nativeports.gradle;

import dev.nativeports.api.Arguments;
import dev.nativeports.api.Fields;
import dev.nativeports.api.Goal;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.Parameter;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gradle.api.GradleException;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ProviderFactory;

/**
 * What the {@code nativeports} block says, as plain values that the configuration cache can keep. A Gradle property
 * {@code nativeports.NAME}, or else a system property, takes the place of the block's value.
 *
 * @param values by the name of a parameter
 * @param blocks the long requests and the registries, by their parameter
 */
public record Script(Map<String, List<String>> values, Map<Parameter, List<Fields>> blocks) {
    static final String PREFIX = "nativeports.";
    static final String SKIP = "skip";
    static final String JSON = "json";
    static final String COMPILE_SOURCES = "compileSources";

    static Script of(NativePortsExtension extension) {
        Map<Parameter, List<Fields>> blocks = new HashMap<>();
        blocks.put(Parameter.PORTS, blocks(extension.longForms(), PortSpec.class, Fields.OF_PORT));
        for (Parameter which : List.of(Parameter.DEFAULT_REGISTRY, Parameter.REGISTRIES)) {
            blocks.put(which, blocks(extension.registries(which), RegistrySpec.class, Fields.OF_REGISTRY));
        }
        return new Script(read(extension, NativePortsExtension.class, names()), blocks);
    }

    private static List<String> names() {
        return Stream.concat(Stream.of(Parameter.values()).map(Parameter::id), Stream.of(SKIP, COMPILE_SOURCES, JSON))
                .toList();
    }

    private static <T> List<Fields> blocks(List<T> specs, Class<T> type, List<String> fields) {
        return specs.stream()
                .map(spec -> new Fields(read(spec, type, fields)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static <T> Map<String, List<String>> read(T block, Class<T> type, List<String> names) {
        Map<String, List<String>> values = new HashMap<>();
        for (Method getter : type.getDeclaredMethods()) {
            String name = getter.getName();
            name = name.startsWith("get") ? Character.toLowerCase(name.charAt(3)) + name.substring(4) : "";
            if (names.contains(name)) {
                List<String> items = items(name, getter, block);
                if (!items.isEmpty()) {
                    values.put(name, items);
                }
            }
        }
        return values;
    }

    private static List<String> items(String name, Method getter, Object block) {
        try {
            Provider<?> property = (Provider<?>) getter.invoke(block);
            Object value = property.getOrNull();
            // A list has no value once one of its items has none. It must not pass for one that was never set.
            if (value == null && property instanceof ListProperty) {
                throw new GradleException(
                        "an item of " + name
                                + " in the nativeports block has no value\n  hint: a variable or a property in it may be missing");
            }
            Stream<?> items = value instanceof List<?> list ? list.stream() : Stream.ofNullable(value);
            return items.map(String::valueOf).collect(Collectors.toCollection(ArrayList::new));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    static Provider<String> property(ProviderFactory providers, String name) {
        return providers.gradleProperty(PREFIX + name).orElse(providers.systemProperty(PREFIX + name));
    }

    /** One parameter's items, for the few that shape the task graph. */
    List<String> items(String name, ProviderFactory providers) {
        String typed = property(providers, name).getOrNull();
        return typed == null ? values.getOrDefault(name, List.of()) : Fields.items(typed);
    }

    /** One field of every long request. */
    List<String> ofRequests(String field) {
        return blocks.getOrDefault(Parameter.PORTS, List.of()).stream()
                .flatMap(request -> request.values().getOrDefault(field, List.of()).stream())
                .toList();
    }

    boolean isOn(String name, ProviderFactory providers) {
        String typed = property(providers, name).getOrNull();
        return typed == null
                ? values.getOrDefault(name, List.of()).contains("true")
                : typed.strip().matches("(?i)true|");
    }

    /** Whether any of these parameters has a value. */
    boolean sets(ProviderFactory providers, Parameter... parameters) {
        return Stream.of(parameters)
                .anyMatch(parameter -> !items(parameter.id(), providers).isEmpty()
                        || !blocks.getOrDefault(parameter, List.of()).isEmpty());
    }

    /** {@code typed} has the properties, by their names without the prefix. */
    Arguments arguments(Goal goal, Map<String, String> typed, Log log) {
        List<String> names = names();
        for (String name : typed.keySet()) {
            // Only near misses, since programs and tests have properties of their own with this prefix.
            if (!names.contains(name)) {
                Nearest.to(name, names)
                        .ifPresent(near -> log.warn(log.spell(
                                PREFIX + name + " means nothing to nativeports; did you mean ",
                                Hint.option(near),
                                "?")));
            }
        }
        Arguments arguments = new Arguments();
        for (Parameter parameter : Parameter.values()) {
            if (!Parameter.SHARED.contains(parameter)
                    && !goal.parameters().contains(parameter)
                    && parameter != Parameter.PORT) {
                continue;
            }
            String text = typed.get(parameter.id());
            List<String> own = values.getOrDefault(parameter.id(), List.of());
            if (text != null) {
                arguments.parse(parameter, text);
                own = parameter == Parameter.CONSTRAINTS
                        ? own
                        : parameter == Parameter.OVERRIDES ? forOtherPorts(own, arguments.list(parameter)) : List.of();
            } else {
                for (Fields block : blocks.getOrDefault(parameter, List.of())) {
                    if (parameter == Parameter.PORTS) {
                        arguments.add(block.request());
                    } else {
                        arguments.add(parameter, block.registry());
                    }
                }
            }
            if (!own.isEmpty()) {
                arguments.add(parameter, own);
            }
        }
        return arguments;
    }

    private static List<String> forOtherPorts(List<String> overrides, List<String> nearer) {
        UnaryOperator<String> port = override -> override.split("=", 2)[0].strip();
        List<String> named = nearer.stream().map(port).toList();
        return overrides.stream()
                .filter(override -> !named.contains(port.apply(override)))
                .toList();
    }
}
