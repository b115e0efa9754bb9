package dev.nativeports.bind.cpp.model;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Other names for the types that generated C++ cannot name as clang spells them. */
public final class TypeNames {
    private static final String PRIVATE = "np_private_";
    private static final Pattern STAND_IN = Pattern.compile(PRIVATE + "\\d+");

    /** The keywords of the types whose names alone mean a function or a variable, as {@code stat} does. */
    private final Map<String, String> hidden = new TreeMap<>();

    /** The numbers of the private and protected types. */
    private final Map<String, Integer> concealed = new LinkedHashMap<>();

    public void noteHidden(CppType type) {
        hidden.put(type.spelling(), type.declaration().keyword());
    }

    /** Notes the private and protected types that its spelling has. */
    public void noteConcealed(CppType type) {
        type.parts().forEach(this::noteConcealed);
        CppType.Named named = type.named();
        if (named != null && named.outer() != null) {
            noteConcealed(named.outer());
            if (!named.place().isPublic() && !named.isUnnamed()) {
                concealed.putIfAbsent(type.spelling(), concealed.size());
            }
        }
    }

    /** Puts the other names into code, which then needs {@link #declarations}. */
    public UnaryOperator<String> replacing() {
        UnaryOperator<String> revealing = revealing();
        if (hidden.isEmpty()) {
            return revealing;
        }
        // A use of their namesakes starts with :: or a dot.
        Pattern names =
                Pattern.compile("(?<![\\w:.\"]|->|struct )(" + String.join("|", hidden.keySet()) + ")(?![\\w:])");
        return code -> names.matcher(revealing.apply(code))
                .replaceAll(name -> "np_::Same<" + hidden.get(name.group()) + " $1>");
    }

    /** What must come before such code. C++ checks no access in the arguments of an explicit instantiation. */
    public String declarations(String code) {
        Set<String> used =
                STAND_IN.matcher(code).results().map(MatchResult::group).collect(Collectors.toSet());
        return concealed.entrySet().stream()
                .filter(type -> used.contains(PRIVATE + type.getValue()))
                .map(type -> "template struct np_::Reveal<%1$s, %2$d>; using %3$s%2$d = np_::Revealed<%2$d>;\n"
                        .formatted(type.getKey(), type.getValue(), PRIVATE))
                .collect(Collectors.joining());
    }

    private UnaryOperator<String> revealing() {
        if (concealed.isEmpty()) {
            return UnaryOperator.identity();
        }
        Pattern names = Pattern.compile(concealed.keySet().stream()
                .sorted(Comparator.comparing(String::length).reversed())
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "(?<![\\w:>\"])(?:::)?(", ")(?!\\w)")));
        return code -> names.matcher(code).replaceAll(name -> PRIVATE + concealed.get(name.group(1)));
    }
}
