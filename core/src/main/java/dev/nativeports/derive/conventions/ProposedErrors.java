package dev.nativeports.derive.conventions;

import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.c.Enumeration;
import dev.nativeports.format.c.Macro;
import dev.nativeports.format.c.TranslationUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Proposes a port's {@code errors} from the types of its functions' results. */
final class ProposedErrors {
    private static final Pattern SUCCESS =
            Pattern.compile("(?i)(.*_|.*(?-i:[a-z](?=[A-Z])))?(ok|success|no_?err(or)?)");
    private static final Pattern STATUS = Pattern.compile("(?i).*(err|status|result|code|ret|state).*");
    private static final Pattern MESSAGE = Pattern.compile(
            "(?i).*(strerr|err.*(str|msg|mess|text)|last_?err|(status|result|code).*(str|mess|text)|(str|msg|mess).*err).*");

    private final TranslationUnit unit;
    private final List<Declaration> functions;
    private final Set<String> files;

    ProposedErrors(TranslationUnit unit, List<Declaration> functions) {
        this.unit = unit;
        this.functions = functions;
        files = functions.stream().map(function -> function.origin().file()).collect(Collectors.toSet());
    }

    /** {@code constructors} are the functions whose result seems to be new. */
    List<Map<String, Object>> rules(List<String> constructors) {
        List<Map<String, Object>> rules = new ArrayList<>();
        Map<String, CType> statuses = new LinkedHashMap<>();
        functions.stream()
                .map(ProposedErrors::result)
                .filter(CType::isInteger)
                .forEach(type -> statusName(type).ifPresent(name -> statuses.putIfAbsent(name, type)));
        statuses.forEach((name, type) ->
                success(type).ifPresent(ok -> rules.add(rule("type", name, "ok", List.of(ok), message(type)))));
        List<Declaration> plain = functions.stream()
                .filter(function -> result(function).declare("").equals("int"))
                .toList();
        Optional<String> message = message(CType.Basic.INT);
        Optional<String> ok = success(CType.Basic.INT);
        if (rules.isEmpty()
                && !plain.isEmpty()
                && (message.isPresent() || ok.filter(unit.macros()::containsKey).isPresent())) {
            boolean positive = ok.isPresent() && !hasNegativeCodes(ok.get());
            rules.add(rule(
                    "functions",
                    patterns(plain),
                    positive ? "ok" : "fails",
                    positive ? List.of(ok.get()) : "negative",
                    message));
        }
        if (!constructors.isEmpty()) {
            Optional<String> last = messages()
                    .filter(function -> parameters(function).isEmpty())
                    .map(Declaration::name)
                    .findFirst();
            rules.add(rule("functions", constructors, "fails", "null", last));
        }
        return rules;
    }

    private static Map<String, Object> rule(
            String scope, Object subject, String test, Object value, Optional<String> message) {
        Map<String, Object> rule = new LinkedHashMap<>();
        rule.put(scope, subject);
        rule.put(test, value);
        message.ifPresent(function -> rule.put("message", function));
        return rule;
    }

    private static Optional<String> statusName(CType type) {
        return type.typedefs().stream()
                .map(CType.Named::name)
                .findFirst()
                .or(() -> type.resolved() instanceof Enumeration found ? found.spelling() : Optional.empty())
                .filter(name -> type.resolved() instanceof Enumeration
                        || STATUS.matcher(name).matches());
    }

    private Optional<String> success(CType type) {
        Stream<String> names = type.resolved() instanceof Enumeration found
                ? found.constants().stream().map(Enumeration.Constant::name)
                : Stream.concat(
                        macros().filter(macro -> macro.body().matches("[(]*([(]\\w+[)])?\\s*0\\w*[)]*"))
                                .map(Macro::name),
                        unit.enumConstants().values().stream()
                                .filter(constant ->
                                        files.contains(constant.origin().file()))
                                .map(Enumeration.Constant::name));
        return names.filter(SUCCESS.asMatchPredicate()).min(Comparator.comparingInt(String::length));
    }

    /** Whether the macro that follows the one for success is negative. */
    private boolean hasNegativeCodes(String ok) {
        Macro success = unit.macros().get(ok);
        return success != null
                && macros().filter(macro ->
                                macro.origin().file().equals(success.origin().file()))
                        .anyMatch(macro -> Math.abs(macro.origin().line()
                                                - success.origin().line())
                                        <= 2
                                && macro.body().matches("[(]*\\s*-.*"));
    }

    /** One that takes the code, or else nothing, or else a handle that some of the functions have too. */
    private Optional<String> message(CType status) {
        Predicate<CType> isCode =
                type -> type.resolved().equals(status.resolved()) || type.resolved() == CType.Basic.INT;
        Set<ObjectType> handles = functions.stream()
                .filter(function -> result(function).resolved().equals(status.resolved()))
                .flatMap(function -> parameters(function).stream().flatMap(type -> ObjectType.of(type).stream()))
                .collect(Collectors.toSet());
        return Stream.<Predicate<List<CType>>>of(
                        types -> types.size() == 1 && types.get(0).resolved().equals(status.resolved()),
                        types -> types.size() == 1 && isCode.test(types.get(0)),
                        List::isEmpty,
                        types -> types.size() == 1
                                && ObjectType.of(types.get(0))
                                        .filter(handles::contains)
                                        .isPresent())
                .flatMap(fits -> messages().filter(function -> fits.test(parameters(function))))
                .map(Declaration::name)
                .findFirst();
    }

    private Stream<Declaration> messages() {
        return functions.stream()
                .filter(function -> result(function).pointee() == CType.Basic.CHAR
                        && MESSAGE.matcher(function.name()).matches());
    }

    private Stream<Macro> macros() {
        return unit.macros().values().stream()
                .filter(macro -> macro.parameters() == null
                        && files.contains(macro.origin().file()));
    }

    /** The prefix that most functions share. */
    private static List<String> patterns(List<Declaration> functions) {
        Map<String, Long> counts = functions.stream()
                .collect(Collectors.groupingBy(
                        function -> function.name().replaceFirst("(?<=.)(?<=_|[a-z](?=[A-Z])).*", ""),
                        TreeMap::new,
                        Collectors.counting()));
        Map.Entry<String, Long> most = Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
        return List.of(most.getValue() * 2 > functions.size() ? most.getKey() + "*" : "*");
    }

    static CType result(Declaration function) {
        return ((CType.Function) function.type().resolved()).result();
    }

    private static List<CType> parameters(Declaration function) {
        return ((CType.Function) function.type().resolved())
                .parameters().stream().map(CType.Parameter::type).toList();
    }
}
