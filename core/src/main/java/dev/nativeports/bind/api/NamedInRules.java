package dev.nativeports.bind.api;

import dev.nativeports.format.c.Attributes;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.c.Origin;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.format.c.UsedIdentifiers;
import dev.nativeports.format.json.Json;
import dev.nativeports.port.portfile.BindingsSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The functions and integer constants that a port's rules can name: its own, and then those that its dependencies bind. */
public record NamedInRules(InterfaceAnalysis analysis) {
    private static final String FUNCTION = "call ";
    private static final String CONSTANT = "constant ";

    /** The dependencies' functions that the rules mention. Their types need classes too. */
    static Stream<Declaration> borrowed(BindingsSpec spec, TranslationUnit unit, TypeCatalog catalog) {
        return Stream.of(
                        Json.text(List.of(spec.errors(), spec.frees().values())).split("\\W+"))
                .distinct()
                .filter(word -> catalog.imported(FUNCTION + word).isPresent())
                .flatMap(word -> Stream.ofNullable(unit.declarations().get(word)))
                .filter(Declaration::isFunction);
    }

    /** Offers the port's own to the ports that depend on it. Call it once all that cannot be bound has been skipped. */
    public void export(String className) {
        Map<String, String> exported = analysis.catalog().exported();
        analysis.api().callables().keySet().forEach(name -> exported.put(FUNCTION + name, className));
        analysis.api()
                .constants()
                .keySet()
                .forEach(name -> own(name).ifPresent(value -> exported.put(CONSTANT + name, value.toString())));
    }

    /** It may be a variable that points to a function. */
    public Optional<Api.Callable> function(String name) {
        Api.Value variable = analysis.api().values().get(name);
        if (variable != null && !variable.fixed() && variable.type().pointee() instanceof CType.Function type) {
            return Optional.of(callable(name, type, variable.origin()));
        }
        return Optional.ofNullable(analysis.api().callables().get(name))
                .or(() -> dependencyOf(name)
                        .map(owner -> analysis.scope().unit().declarations().get(name))
                        .filter(Declaration::isFunction)
                        .map(found ->
                                callable(name, (CType.Function) found.type().resolved(), found.origin())));
    }

    /** The class that has a function, unless the port's own does. */
    public Optional<String> dependencyOf(String function) {
        return analysis.api().callables().containsKey(function)
                        || analysis.api().values().containsKey(function)
                ? Optional.empty()
                : analysis.catalog().imported(FUNCTION + function);
    }

    /** A constant's value in 64 bits, in which an unsigned one is never negative. */
    public Optional<Long> integer(String name) {
        return own(name).or(() -> analysis.catalog().imported(CONSTANT + name).map(Long::valueOf));
    }

    /** The same for one of the port's own. */
    public Optional<Long> own(String name) {
        Measurements measurements = analysis.measurements();
        return Optional.ofNullable(analysis.api().constants().get(name))
                .filter(constant -> !constant.isText()
                        && !(measurements.value(name) instanceof Float || measurements.value(name) instanceof Double))
                .map(constant -> measurements.wideValue(name));
    }

    private static Api.Callable callable(String name, CType.Function type, Origin origin) {
        return new Api.Callable(
                name, type, origin, Api.Route.DIRECT, name, "", new Attributes(), UsedIdentifiers.NONE, Set.of());
    }
}
