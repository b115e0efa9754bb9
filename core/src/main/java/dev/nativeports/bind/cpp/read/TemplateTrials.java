package dev.nativeports.bind.cpp.read;

import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppFunction.Parameter;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes calls of function templates, from which clang tells each instance's types. */
final class TemplateTrials {
    private static final List<String> USUAL = List.of("int", "long long", "float", "double", "bool", "std::string");

    private static final List<String> OUTPUTS = List.of("std::string *", "int *");
    private static final int MOST_OUTPUTS = 3;

    private static final Pattern FUNCTION = Pattern.compile("(?i)f|.*(fun|func|function|fn|callback|handler)");
    private static final int MOST_FUNCTIONS = 6;

    private TemplateTrials() {}

    /** One instance to ask for. The owner is absent for a free function. */
    record Trial(CppFunction template, @Nullable CppRecord owner, CppFunction.Instance instance) {}

    /** With each of the usual types for all its parameters that have no default, or with times or the library's own function pointers where those are meant. */
    static List<Trial> usual(CppFunction template, @Nullable CppRecord owner, List<String> functionPointers) {
        List<Parameter> all = template.templateParameters();
        List<Parameter> open = all.stream()
                .filter(parameter -> !parameter.hasDefault() && !parameter.isPack())
                .toList();
        if (template.kind() == CppFunction.Kind.CONVERSION
                || open.size() > 2
                || !open.equals(all.subList(0, open.size()))
                || open.stream().anyMatch(parameter -> !parameter.written().isEmpty())) {
            return List.of();
        } else if (open.isEmpty()) {
            return packs(template).stream()
                    .map(pack ->
                            new Trial(template, owner, new CppFunction.Instance(template.id(), pack, List.of(), false)))
                    .toList();
        }
        long hidden = open.stream()
                .filter(parameter -> !isDeduced(parameter, template))
                .count();
        if (hidden > 0
                && (template.kind() == CppFunction.Kind.CONSTRUCTOR || CppFunction.isOperator(template.name()))) {
            return List.of();
        }
        if (open.stream().allMatch(parameter -> isOfTime(parameter, template))) {
            List<String> units = open.stream().map(TemplateTrials::timeArgument).toList();
            return List.of(
                    new Trial(template, owner, new CppFunction.Instance(template.id(), units, List.of(), false)));
        }
        boolean takesFunction = open.size() == 1
                && template.parameters().stream()
                        .anyMatch(parameter ->
                                parameter.written().equals(open.get(0).name())
                                        && FUNCTION.matcher(parameter.name()).matches());
        return (takesFunction ? functionPointers.stream().limit(MOST_FUNCTIONS) : USUAL.stream())
                .map(type -> new CppFunction.Instance(
                        template.id(),
                        Collections.nCopies(open.size(), type),
                        Collections.nCopies((int) hidden, type),
                        false))
                .map(instance -> new Trial(template, owner, instance))
                .toList();
    }

    private static boolean isOfTime(Parameter ofTemplate, CppFunction template) {
        return template.parameters().stream()
                .anyMatch(parameter -> parameter.written().matches(".*\\b(time_point|duration)<.*")
                        && mentions(parameter.written(), ofTemplate.name()));
    }

    /** The standard's names for them are nearly everyone's. */
    private static String timeArgument(Parameter parameter) {
        String name = parameter.name().toLowerCase(Locale.ROOT);
        return name.contains("clock")
                ? "std::chrono::system_clock"
                : name.contains("rep")
                        ? "long long"
                        : name.contains("period") ? "std::nano" : "std::chrono::nanoseconds";
    }

    /** None, and one of each usual type. A function that says whether it has succeeded mostly has outputs there. */
    private static List<List<String>> packs(CppFunction template) {
        List<List<String>> packs = new ArrayList<>(List.of(List.of()));
        List<Parameter> all = template.templateParameters();
        if (all.size() != 1
                || !all.get(0).isPack()
                || !all.get(0).written().isEmpty()
                || template.parameters().stream().noneMatch(Parameter::isPack)) {
            return packs;
        } else if (!template.writtenResult().equals("bool")) {
            USUAL.forEach(type -> packs.add(List.of(type)));
            return packs;
        }
        for (int i = 0; packs.get(i).size() < MOST_OUTPUTS; i++) {
            for (String output : OUTPUTS) {
                packs.add(
                        Stream.concat(packs.get(i).stream(), Stream.of(output)).toList());
            }
        }
        packs.addAll(List.of(List.of("long long *"), List.of("double *")));
        return packs;
    }

    /** A name and its template's arguments, if it ends in those. */
    static Optional<List<String>> split(String entry) {
        String text = entry.strip().replaceFirst("^::", "");
        List<String> words = new ArrayList<>();
        int depth = 0;
        int end = text.length() - 1;
        for (int i = end; i > 0 && text.endsWith(">"); i--) {
            char c = text.charAt(i);
            depth += c == '>' || c == ')' ? 1 : c == '<' || c == '(' ? -1 : 0;
            if (depth == 0 || (depth == 1 && c == ',')) {
                words.add(0, text.substring(i + 1, end).strip());
                end = i;
            }
            if (depth == 0) {
                words.removeIf(String::isEmpty);
                words.add(0, text.substring(0, i).strip());
                return Optional.of(words);
            }
        }
        return Optional.empty();
    }

    /** The call stands where the template does, so that its parameters' types can be written as they are there. */
    static String question(Trial trial, String name) {
        CppFunction template = trial.template();
        List<String> arguments = trial.instance().arguments();
        List<Parameter> parameters = template.templateParameters();
        String bindings = IntStream.range(0, Math.min(arguments.size(), parameters.size()))
                .mapToObj(i -> binding(parameters.get(i), arguments.get(i)))
                .collect(Collectors.joining());
        List<String> values = new ArrayList<>();
        for (Parameter parameter : template.parameters()) {
            if (parameter.isPack()) {
                arguments.stream().skip(parameters.size() - 1L).forEach(type -> values.add(value(type)));
            } else if (!parameter.hasDefault() || !mentionsUnbound(parameter, trial)) {
                values.add(value(parameter.written()));
            }
        }
        CppRecord owner = trial.owner();
        String call = callee(trial) + "(" + String.join(", ", values) + ")";
        return within(
                template.place(),
                "struct np_scope_" + name
                        + (owner == null
                                        || (owner.isFinal()
                                                && !owner.type().declaration().isInstance())
                                ? ""
                                : " : ::" + owner.spelling())
                        + " { " + bindings + "static const bool " + name + " = noexcept(" + call + "); };");
    }

    /** Gives the name of a template's parameter to its argument. */
    static String binding(Parameter parameter, String argument) {
        return parameter.name().isEmpty() || parameter.isPack()
                ? ""
                : (parameter.written().isEmpty() ? "using " : "static constexpr auto ") + parameter.name() + " = "
                        + argument + "; ";
    }

    /** Puts code into the namespaces of a declaration. */
    static String within(Place place, String code) {
        List<String> namespaces = place.namespaces();
        return namespaces.stream().map(each -> "namespace " + each + " { ").collect(Collectors.joining()) + code
                + " }".repeat(namespaces.size()) + "\n";
    }

    private static String callee(Trial trial) {
        CppFunction template = trial.template();
        CppRecord owner = trial.owner();
        String given = trial.instance().writtenAfter(template.name());
        if (owner == null) {
            return "::" + template.place().qualified() + given;
        }
        return switch (template.kind()) {
            case CONSTRUCTOR -> "np_::Same<::" + owner.spelling() + ">";
            case STATIC -> "::" + owner.spelling() + "::" + template.name() + given;
            default ->
                value((template.is(CppFunction.Mark.CONST) ? "const ::" : "::") + owner.spelling() + " &") + "."
                        + template.name() + given;
        };
    }

    static String value(String type) {
        return "::np_::value<" + type + ">()";
    }

    private static boolean mentionsUnbound(Parameter parameter, Trial trial) {
        return trial.template().templateParameters().stream()
                .skip(trial.instance().arguments().size())
                .anyMatch(each -> mentions(parameter.written(), each.name()));
    }

    /** One that only a dependent name or a default argument has cannot be. */
    private static boolean isDeduced(Parameter ofTemplate, CppFunction template) {
        return template.parameters().stream()
                .anyMatch(parameter -> !parameter.hasDefault()
                        && !parameter.written().contains("typename ")
                        && mentions(parameter.written(), ofTemplate.name()));
    }

    private static boolean mentions(String type, String name) {
        return !name.isEmpty()
                && Pattern.compile("\\b" + Pattern.quote(name) + "\\b")
                        .matcher(type)
                        .find();
    }
}
