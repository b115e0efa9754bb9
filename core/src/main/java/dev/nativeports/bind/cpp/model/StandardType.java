package dev.nativeports.bind.cpp.model;

import java.util.Arrays;
import java.util.Optional;

/** The templates of the standard library that have a counterpart in Java. */
public enum StandardType {
    STRING("basic_string"),
    STRING_VIEW("basic_string_view"),
    PATH("path"),
    /** A class of another library that converts to and from {@code std::string}. */
    OTHER_TEXT("-"),
    LIST("vector list deque array multiset unordered_multiset"),
    SET("set unordered_set"),
    MAP("map unordered_map"),
    MULTIMAP("multimap unordered_multimap"),
    OPTIONAL("optional"),
    PAIR("pair"),
    UNIQUE("unique_ptr auto_ptr"),
    SHARED("shared_ptr"),
    FUNCTION("function"),
    DURATION("duration"),
    INSTANT("time_point"),
    OUTPUT("basic_ostream"),
    INPUT("basic_istream");

    private final String names;

    StandardType(String names) {
        this.names = " " + names + " ";
    }

    /** A library's own template that derives from {@code shared_ptr} counts as one, and another's {@code string_view} as that. */
    public static Optional<StandardType> of(CppType type, CppApi api) {
        if (!type.is(CppType.Kind.RECORD)) {
            return Optional.empty();
        }
        Place place = type.place();
        if (place.isStandard()) {
            return Arrays.stream(values())
                    .filter(kind -> kind.names.contains(" " + place.name() + " ")
                            && type.declaration().outer() == null)
                    .findFirst();
        } else if (!api.isOwn(place) && place.name().matches("(basic_)?string_view")) {
            return Optional.of(STRING_VIEW);
        }
        if (api.texts().contains(type.spelling())) {
            return Optional.of(OTHER_TEXT);
        }
        return api.pattern(type)
                .filter(pattern ->
                        pattern.bases().stream().anyMatch(base -> base.matches("(::)?(std::)?shared_ptr<\\w+>")))
                .map(pattern -> SHARED);
    }

    /** Each standard library has its own names for them. */
    public static boolean isIterator(CppType type) {
        return type.is(CppType.Kind.RECORD)
                && type.declaration().isInstance()
                && type.place().namespaces().stream().limit(1).anyMatch(name -> name.matches("std|__gnu_cxx"))
                && type.place().name().matches("\\w*iterator|__wrap_iter");
    }

    /** How many of its arguments are types of what it holds. */
    public int contents() {
        return switch (this) {
            case MAP, MULTIMAP, PAIR -> 2;
            case LIST, SET, OPTIONAL, UNIQUE, SHARED, FUNCTION -> 1;
            default -> 0;
        };
    }
}
