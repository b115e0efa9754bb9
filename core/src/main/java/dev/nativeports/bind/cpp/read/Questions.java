package dev.nativeports.bind.cpp.read;

import dev.nativeports.bind.cpp.model.CppApi;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.CppVariable;
import dev.nativeports.bind.cpp.model.Place;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One file of questions for clang. Each is a declaration, and what the reader lists under its name is the answer. */
final class Questions {
    private static final String CALL = "np_call_";
    private static final String INSTANCE = "np_instance_";

    private static final Pattern PARAMETER = Pattern.compile("type-parameter-0-(\\d+)");

    private final CppApi api;
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder macros = new StringBuilder();
    private final Map<String, BiConsumer<Listing, Line>> answers = new HashMap<>();

    /** By the struct that names an instance's members, that instance. */
    private final Map<String, CppRecord> heirs = new HashMap<>();

    Questions(CppApi api) {
        this.api = api;
    }

    boolean isEmpty() {
        return answers.isEmpty();
    }

    /** A macro may be anything, so they come last. */
    String text() {
        String code = api.typeNames().replacing().apply(text.toString());
        return each("#pragma push_macro(\"%1$s\")\n#undef %1$s\n")
                + api.typeNames().declarations(code)
                + code
                + each("#pragma pop_macro(\"%s\")\n")
                + macros;
    }

    /** The names that questions use, for which a library may have macros. */
    private static String each(String directive) {
        return Stream.of("value", "basics", "operators", "is_text", "Element", "Same")
                .map(directive::formatted)
                .collect(Collectors.joining());
    }

    void traits(CppRecord record) {
        for (String group : List.of("basics", "operators")) {
            String name = name("np_traits_", (listing, line) -> {
                if (line.has("integer")) {
                    record.learn(line.number("integer"));
                }
            });
            text.append("const long long %s = np_::%s<%s>();\n".formatted(name, group, record.spelling()));
        }
        String element = name("np_element_", (listing, line) -> record.element(listing.type(line)));
        text.append("typedef np_::Element<%s> %s;\n".formatted(record.spelling(), element));
    }

    /** libclang lists no member of an instance, but does those that a derived class names with {@code using}. */
    void members(CppRecord instance) {
        String name = name(INSTANCE, (listing, line) -> {});
        text.append("typedef %s %s;\n".formatted(instance.spelling(), name));
        traits(instance);
        api.pattern(instance.type()).ifPresent(pattern -> {
            if (pattern.marks().contains(CppFunction.Mark.FINAL)) {
                instance.beFinal();
            }
            heirs.put(name + "_heir", instance);
            text.append("struct %s_heir : %s {\n  using %2$s::%2$s;\n".formatted(name, name));
            pattern.members()
                    .forEach(member ->
                            text.append("  using %s::%s;\n".formatted(name, inInstance(member, instance.type()))));
            text.append("};\n");
        });
    }

    /** A conversion's name may have the template's parameters, which clang numbers. */
    private static String inInstance(String member, CppType instance) {
        return PARAMETER
                .matcher(member)
                .replaceAll(found -> Matcher.quoteReplacement(instance.parts().stream()
                        .skip(Long.parseLong(found.group(1)))
                        .findFirst()
                        .orElse(CppType.VOID)
                        .code()));
    }

    void whetherText(CppType type) {
        String name = name("np_text_", (listing, line) -> {
            if (line.text("integer").equals("1")) {
                api.texts().add(type.spelling());
            }
        });
        text.append("const long long %s = np_::is_text<%s>();\n".formatted(name, type.spelling()));
    }

    /** An iterator of the standard library gets the three operators that all have, and none of its own members. */
    void iterator(CppRecord iterator, Consumer<CppType> found) {
        traits(iterator);
        type("decltype(*np_::value<const " + iterator.spelling() + " &>())", element -> {
            iterator.add(CppFunction.operator("*", element, true));
            iterator.add(CppFunction.operator("++", CppType.VOID, false));
            iterator.add(CppFunction.operator("--", CppType.VOID, false));
            found.accept(element);
        });
    }

    void type(String spelling, Consumer<CppType> found) {
        String name = name("np_type_", (listing, line) -> found.accept(listing.type(line)));
        text.append("typedef %s %s;\n".formatted(spelling, name));
    }

    /** What a method of an instance gives, where that is known only once its body is instantiated. */
    void result(CppFunction method, CppRecord owner, Consumer<CppType> found) {
        String arguments = method.parameterTypes().stream()
                .map(type -> "np_::value<" + type.code() + ">()")
                .collect(Collectors.joining(", "));
        String receiver =
                owner.type().withConst(method.is(CppFunction.Mark.CONST)).code();
        type("decltype(np_::value<%s &>().%s(%s))".formatted(receiver, method.name(), arguments), found);
    }

    void call(TemplateTrials.Trial trial, Consumer<CppFunction> found) {
        String name = name(CALL, (listing, line) -> {
            // After an error, clang may give one of the arguments in the place of the call.
            if (line.has("specialization")
                    && line.text("kind").equals(trial.template().kind().name())
                    && !line.all("namespace").contains("np_")) {
                found.accept(listing.function(line)
                        .as(trial.instance(), trial.template().place()));
            }
        });
        text.append(TemplateTrials.question(trial, name));
    }

    /** What a friend that a class template defines is for one instance. */
    void friend(CppFunction friend, CppRecord instance, Consumer<CppFunction> found) {
        String name = name(CALL, (listing, line) -> {
            if (line.number("line") == friend.place().line()
                    && line.text("name").equals(friend.name())) {
                found.accept(listing.function(line).asFriend());
            }
        });
        text.append(FriendTrials.question(friend, api.pattern(instance.type()).orElseThrow(), instance.type(), name));
    }

    void macro(Place macro) {
        String name = name("np_macro_", (listing, line) -> {
            CppVariable value = listing.variable(line);
            if (value.value() != null) {
                api.variables().putIfAbsent(macro.name(), new CppVariable(macro, value.type(), true, value.value()));
            }
        });
        macros.append("constexpr auto %s = %s;\n".formatted(name, macro.name()));
    }

    /** {@code instances} are those whose members were asked for. */
    void answer(Listing listing, Set<String> instances) {
        for (Line line : listing.lines()) {
            BiConsumer<Listing, Line> answer = answers.get(line.text(line.has("probe") ? "probe" : "name"));
            if (answer != null) {
                answer.accept(listing, line);
            } else if (line.has("owner") || line.tag().equals("record")) {
                listing.type(line, line.has("owner") ? "owner" : "type").ifPresent(owner -> {
                    CppRecord inherited = heirs.get(owner.spelling());
                    if (inherited != null && !List.of("record", "base").contains(line.tag())) {
                        Declarations.addMember(inherited, listing, line, false);
                    } else if (instances.contains(owner.spelling())) {
                        Declarations.addMember(api.record(owner).orElseThrow(), listing, line, true);
                    }
                });
            }
        }
    }

    private String name(String prefix, BiConsumer<Listing, Line> answer) {
        String name = prefix + answers.size();
        answers.put(name, answer);
        return name;
    }
}
