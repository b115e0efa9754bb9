package dev.nativeports.bind.rules;

import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.format.Wildcards;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Enumeration;
import dev.nativeports.format.c.Macro;
import dev.nativeports.format.json.JsonString;
import dev.nativeports.port.portfile.ErrorRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The constants that name a function's error codes.
 *
 * @param id the same on every platform for the same choice
 * @param constants of which the first with a value is its name
 * @param errno whether any other code is a value of {@code errno}
 */
public record CodeNames(String id, List<String> constants, boolean errno, List<Enumeration> enums) {
    private static final Pattern SUCCESS = Pattern.compile("(?i).*(ok|success|no_?err(or)?)");
    private static final Pattern STATUS = Pattern.compile("(?i).*(err|status|result|code|ret|state).*");

    /** These have only a library's prefix beside their word, and so are not for one subject of it. */
    private static final Pattern GENERAL_SUCCESS =
            Pattern.compile("(?i)[a-z0-9]*_?(e|err_|status_)?(ok|success|no_?err(or)?)");

    private static final Pattern ERRORS =
            Pattern.compile("(?i)(enum )?_*[a-z0-9]*_?(err(or|no)?s?|status|result|ret|rc)(_?code)?(_[te])?|");
    private static final Pattern ERROR =
            Pattern.compile("[A-Za-z0-9]*?_?(ERR|FAIL)\\w*|([A-Za-z0-9]+_)?E(_\\w+|[A-Z0-9]{2,})");

    /** Behind a macro's name, it stands for those that are defined with it. */
    private static final String FOLLOWING = "...";

    /** Without a rule's {@code names}, they are found from the types and the constants that the rule has. */
    static CodeNames of(
            InterfaceAnalysis analysis, ErrorRule rule, List<String> ok, List<Value> codes, List<Value> messages) {
        boolean errno = codes.contains(Value.Plain.ERRNO) || messages.contains(Value.Plain.ERRNO_TEXT);
        if (!rule.names().isEmpty()) {
            return stated(analysis, rule.names(), errno);
        } else if (errno || codes.isEmpty()) {
            return new CodeNames("errno " + errno, List.of(), errno, List.of());
        }
        Stream<CType> describedTypes = messages.stream()
                .flatMap(Value::parts)
                .flatMap(part ->
                        part instanceof Value.Call call && call.arguments().contains(Value.Plain.CODE)
                                ? Stream.of(call.function()
                                        .type()
                                        .parameters()
                                        .get(call.arguments().indexOf(Value.Plain.CODE))
                                        .type())
                                : Stream.empty());
        Optional<Enumeration> typed = Stream.concat(codes.stream().map(Value::type), describedTypes)
                .flatMap(type -> type.resolved() instanceof Enumeration found ? Stream.of(found) : Stream.empty())
                .findFirst();
        if (typed.isPresent()) {
            return of(analysis, typed.get());
        } else if (rule.code() != null
                || ok.stream().anyMatch(constant -> Check.isNumber(constant) && !constant.equals("0"))) {
            return new CodeNames("none", List.of(), false, List.of());
        }
        return ok.stream()
                .filter(constant -> !Check.isNumber(constant))
                .findFirst()
                .or(() -> success(analysis, rule))
                .map(constant -> around(analysis, constant))
                .orElseGet(() -> negative(analysis, rule));
    }

    /** Whether an enum's names are those of a status, and not of a kind or a mode. */
    static boolean isStatus(Enumeration type) {
        return STATUS.matcher(type.spelling().orElse("")).matches()
                || type.constants().stream()
                        .anyMatch(constant -> SUCCESS.matcher(constant.name()).matches());
    }

    static Optional<Enumeration> enumOf(InterfaceAnalysis analysis, String constant) {
        return enums(analysis)
                .filter(type ->
                        type.constants().stream().anyMatch(each -> each.name().equals(constant)))
                .findFirst();
    }

    private static CodeNames of(InterfaceAnalysis analysis, Enumeration type) {
        List<String> all =
                type.constants().stream().map(Enumeration.Constant::name).toList();
        return new CodeNames(
                "enum " + type.spelling().orElse(all.toString()),
                all.stream().filter(name -> isInteger(analysis, name)).toList(),
                false,
                List.of(type));
    }

    private static CodeNames stated(InterfaceAnalysis analysis, List<JsonString> entries, boolean errno) {
        List<String> constants = new ArrayList<>();
        List<Enumeration> enums = new ArrayList<>();
        for (JsonString entry : entries) {
            String name = entry.text().replace("?", "");
            List<String> found = ErrorRules.type(analysis, name)
                                    .map(CType::resolved)
                                    .orElse(null)
                            instanceof Enumeration type
                    ? of(analysis, type).constants()
                    : name.endsWith(FOLLOWING)
                            ? around(analysis, name.replace(FOLLOWING, "")).constants()
                            : Stream.of(
                                            analysis.api().constants().keySet(),
                                            analysis.scope()
                                                    .unit()
                                                    .enumConstants()
                                                    .keySet(),
                                            analysis.scope().unit().macros().keySet())
                                    .flatMap(Set::stream)
                                    .distinct()
                                    .filter(constant -> isInteger(analysis, constant))
                                    .filter(Wildcards.pattern(List.of(name)).asMatchPredicate())
                                    .toList();
            if (found.isEmpty() && !name.matches("errno|none") && !Expression.isOptional(entry)) {
                throw entry.value()
                        .error("the headers have no enum or constant " + name)
                        .hint(ErrorRules.OR_OPTIONAL);
            }
            constants.addAll(found);
        }
        enums(analysis)
                .filter(type -> type.constants().stream()
                                        .filter(each -> constants.contains(each.name()))
                                        .count()
                                * 2
                        > type.constants().size())
                .forEach(enums::add);
        boolean alsoErrno =
                errno || entries.stream().anyMatch(entry -> entry.text().equals("errno"));
        return new CodeNames("names " + entries + alsoErrno, constants, alsoErrno, enums);
    }

    /** The one constant for success, which a rule that says {@code nonzero} or {@code negative} need not name. */
    private static Optional<String> success(InterfaceAnalysis analysis, ErrorRule rule) {
        List<String> found = integers(analysis)
                .filter(ofFunctions(analysis, rule))
                .filter(name -> GENERAL_SUCCESS.matcher(name).matches()
                        && analysis.measurements().wideValue(name) == 0)
                // An enum that is the type of other functions is not for these.
                .filter(name -> enumOf(analysis, name)
                        .filter(type -> analysis.api().callables().values().stream()
                                .anyMatch(function ->
                                        function.type().result().resolved().equals(type)))
                        .isEmpty())
                .toList();
        return found.size() == 1
                        && (!isNegative(rule)
                                || around(analysis, found.get(0)).constants().stream()
                                        .anyMatch(name -> value(analysis, name) < 0))
                ? Optional.of(found.get(0))
                : Optional.empty();
    }

    /** A constant's enum, or else the macros that stand with it: those with its prefix, up to one that repeats a value. */
    private static CodeNames around(InterfaceAnalysis analysis, String constant) {
        Optional<Enumeration> type = enumOf(analysis, constant);
        if (type.isPresent()) {
            return of(analysis, type.get());
        }
        Map<String, Macro> macros = analysis.scope().unit().macros();
        Macro start = macros.get(constant);
        List<Macro> file = start == null
                ? List.of()
                : macros.values().stream()
                        .filter(macro ->
                                macro.origin().file().equals(start.origin().file())
                                        && isInteger(analysis, macro.name()))
                        .sorted(Comparator.comparingInt(macro -> macro.origin().line()))
                        .toList();
        String prefix = constant.substring(0, Math.max(0, constant.indexOf('_')));
        int at = start == null ? -1 : file.indexOf(start);
        // A good value such as ROW stands among the codes, which begin at the one for success.
        for (int i = at; i >= 0 && file.get(i).name().startsWith(prefix); i--) {
            if (value(analysis, file.get(i).name()) == 0) {
                at = SUCCESS.matcher(file.get(i).name()).matches() ? i : at;
                break;
            }
        }
        Map<Integer, String> byValue = new LinkedHashMap<>();
        for (int i = at; i >= 0 && i < file.size() && file.get(i).name().startsWith(prefix); i++) {
            Macro macro = file.get(i);
            if (byValue.putIfAbsent(value(analysis, macro.name()), macro.name()) != null
                    && !macro.body().matches("[A-Za-z_]\\w*")) {
                break;
            }
        }
        for (int i = at - 1;
                i >= 0
                        && file.get(i).origin().line() + 1
                                == file.get(i + 1).origin().line()
                        && file.get(i).name().startsWith(prefix);
                i--) {
            byValue.putIfAbsent(value(analysis, file.get(i).name()), file.get(i).name());
        }
        return new CodeNames("beside " + constant, List.copyOf(byValue.values()), false, List.of());
    }

    /** The library's one enum of errors, or else its negative macros that are named as errors. A stray constant names nothing. */
    private static CodeNames negative(InterfaceAnalysis analysis, ErrorRule rule) {
        Predicate<String> negative = name -> isInteger(analysis, name) && value(analysis, name) < 0;
        List<Enumeration> enums = enums(analysis)
                .filter(type -> isNegative(rule)
                        && ERRORS.matcher(type.spelling().orElse("")).matches())
                .filter(type -> type.constants().stream()
                                        .map(Enumeration.Constant::name)
                                        .filter(negative.and(ofFunctions(analysis, rule)))
                                        .count()
                                * 2
                        >= type.constants().size())
                .toList();
        return enums.size() == 1
                ? of(analysis, enums.get(0))
                : new CodeNames(
                        "negative " + rule.functions(),
                        integers(analysis)
                                .filter(negative.and(ERROR.asMatchPredicate()).and(ofFunctions(analysis, rule)))
                                .toList(),
                        false,
                        List.of());
    }

    /** Whether a constant has the prefix of a rule's functions. In a library with one prefix for its constants, any has. */
    private static Predicate<String> ofFunctions(InterfaceAnalysis analysis, ErrorRule rule) {
        UnaryOperator<String> prefix = name -> name.replaceFirst("[_*].*", "").toLowerCase(Locale.ROOT);
        boolean one = integers(analysis)
                        .filter(name -> name.contains("_"))
                        .map(prefix)
                        .distinct()
                        .count()
                <= 1;
        return name -> one
                || rule.functions().isEmpty()
                || rule.functions().stream()
                        .map(function -> prefix.apply(function.text()))
                        .anyMatch(own -> own.isEmpty() || own.startsWith(prefix.apply(name)));
    }

    private static boolean isNegative(ErrorRule rule) {
        return rule.fails() != null
                && rule.fails().isString()
                && rule.fails().string().equals("negative");
    }

    private static Stream<Enumeration> enums(InterfaceAnalysis analysis) {
        return analysis.scope().unit().enums().stream();
    }

    private static Stream<String> integers(InterfaceAnalysis analysis) {
        return analysis.api().constants().keySet().stream().filter(name -> isInteger(analysis, name));
    }

    private static boolean isInteger(InterfaceAnalysis analysis, String name) {
        return analysis.named().integer(name).isPresent();
    }

    /** A code is an {@code int}. */
    public static int value(InterfaceAnalysis analysis, String constant) {
        return analysis.named().integer(constant).orElseThrow().intValue();
    }
}
