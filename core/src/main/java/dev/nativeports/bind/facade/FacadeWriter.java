package dev.nativeports.bind.facade;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.rules.ApiRules;
import dev.nativeports.bind.rules.FunctionRules;
import dev.nativeports.bind.union.ApiUnion;
import dev.nativeports.bind.union.JavaField;
import dev.nativeports.bind.union.JavaMethod;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.bind.union.PlatformApi;
import dev.nativeports.bind.union.SourceFiles;
import dev.nativeports.bind.union.StaticClass;
import dev.nativeports.format.c.Enumeration;
import dev.nativeports.port.JavaNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Writes {@code <Port>Enums} and, if the portfile has rules for one, {@code <Port>Api}. Both serve all the platforms of a build. */
public final class FacadeWriter {
    private final String port;
    private final FacadeNames names;
    private final List<ExactClass> platforms;
    private final ApiUnion union;
    private final List<PortEnum> enums;
    private final UnaryOperator<String> nested;
    private final ResultClasses resultClasses;
    private final List<List<JavaMethod>> methods = new ArrayList<>();
    private final List<List<JavaMethod>> helpers = new ArrayList<>();
    private final Optional<JavaEnums> javaEnums;

    /** It may add methods to the exact class, so make it before that is written. */
    public FacadeWriter(String port, JavaNames javaNames, List<ExactClass> platforms, ApiUnion union) {
        this.port = port;
        this.platforms = platforms;
        this.union = union;
        names = new FacadeNames(javaNames.packageName(port), JavaNames.simpleClassName(port), platforms);
        enums = PortEnum.of(platforms);
        nested = names.nestedNames();
        resultClasses = new ResultClasses(names, nested);
        javaEnums = platforms.get(0).analysis().spec().hasApi() ? Optional.of(writeMethods()) : Optional.empty();
    }

    /** {@code fields} are those of the exact class. */
    public List<SourceFiles.SourceFile> write(List<JavaField> fields) {
        Map<String, JavaField> byName = new HashMap<>();
        // A nested class has no unsigned constant's twin to link to.
        fields.forEach(field -> byName.put(
                field.variable().name(),
                new JavaField(field.javadoc().replace("{@link #", "{@code "), field.variable(), field.value(), null)));
        List<SourceFiles.SourceFile> files =
                new ArrayList<>(new EnumsWriter(names, platforms, union).write(port, enums, byName));
        javaEnums.ifPresent(types -> {
            Map<String, String> enumOf = types.byConstant();
            List<StaticClass.Field> own =
                    fields.stream().map(field -> field(field, enumOf)).toList();
            String javadoc = "The functions and constants of " + port
                    + ", with exceptions, results and ownership as Java has them. Its structs are those of {@link "
                    + JavaNames.simpleClassName(port) + "}.";
            files.addAll(new StaticClass(names.api(), javadoc, true, true)
                    .write(union, own, methods, types.text(union, byName) + resultClasses.text()));
            files.addAll(new StaticClass(
                            FacadeNames.CHECKS,
                            "What {@link " + names.api()
                                    + "} does when a function has failed, or its result is closed.",
                            false,
                            false)
                    .write(union, List.of(), helpers, ""));
        });
        return files;
    }

    private StaticClass.Field field(JavaField original, Map<String, String> enumOf) {
        String name = original.variable().name();
        String type = enumOf.get(name);
        return type == null
                ? new StaticClass.Field(original, names.type(original.variable().type()), names.exact(name))
                : new StaticClass.Field(original, type, type + "." + name);
    }

    private JavaEnums writeMethods() {
        List<ApiRules> rules = platforms.stream()
                .map(platform -> new ApiRules(platform.analysis()))
                .toList();
        Set<Enumeration> numbers = new HashSet<>();
        rules.forEach(each -> numbers.addAll(each.errorEnums()));
        rules.forEach(each -> numbers.addAll(each.numbers()));
        JavaEnums types = new JavaEnums(names, platforms, enums, numbers, nested);
        Map<String, String> firstResults = new HashMap<>();
        for (PlatformApi exact : union.withoutMisfits()) {
            int index = methods.size();
            Platform platform = new Platform(platforms.get(index), names, types, resultClasses, new Helpers());
            // Where a platform's result has another type, the exact class has the function under another name.
            List<JavaMethod> usable = exact.methods().stream()
                    .filter(method -> firstResults
                            .computeIfAbsent(
                                    method.family(), family -> method.result().family())
                            .equals(method.result().family()))
                    .toList();
            methods.add(methods(platform, rules.get(index), usable));
            helpers.add(platform.helpers().methods());
        }
        return types;
    }

    private List<JavaMethod> methods(Platform platform, ApiRules rules, List<JavaMethod> exact) {
        Map<String, Api.Callable> functions = new HashMap<>();
        platform.analysis()
                .api()
                .callables()
                .values()
                .forEach(function -> functions.put(Identifiers.method(function.name()), function));
        Set<String> written = new HashSet<>();
        List<JavaMethod> all = new ArrayList<>();
        for (JavaMethod method : exact) {
            Api.Callable function = functions.get(method.name());
            if (function == null) {
                all.add(forwarding(method));
            } else if (written.add(method.name())) {
                FunctionRules own = rules.of(function);
                new Overloads(platform, own)
                        .signatures()
                        .forEach(signature -> all.add(new MethodWriter(platform, own, signature).write()));
            }
        }
        return all;
    }

    /** A variable's getter or setter, as it is. */
    private JavaMethod forwarding(JavaMethod method) {
        JavaVariable result = names.variable(method.result(), "");
        String call = names.exact(method.name())
                + method.parameters().stream().map(JavaVariable::name).collect(Collectors.joining(", ", "(", ");"));
        return new JavaMethod(
                method.preamble(),
                method.modifiers(),
                result,
                method.name(),
                method.parameters().stream()
                        .map(parameter -> names.variable(parameter, parameter.name()))
                        .toList(),
                List.of(result.type().equals("void") ? call : "return (" + result.type() + ") " + call));
    }
}
