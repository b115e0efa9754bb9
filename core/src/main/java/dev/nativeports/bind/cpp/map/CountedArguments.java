package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.map.Form.Note;
import dev.nativeports.bind.cpp.map.Form.Style;
import dev.nativeports.bind.cpp.map.Site.Keeping;
import dev.nativeports.bind.cpp.model.CppType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Adds what a pointer with a count after it needs: a check of that count, and for text a form that is native memory. */
public final class CountedArguments {
    /** Stands for the next parameter. A statement with it is left out where that has its default. */
    public static final String COUNT = "@count";

    /** The same for the parameter before. */
    public static final String COUNT_BEFORE = "@before";

    private static final Pattern BOUND = Pattern.compile(".*\\[(\\d{1,9})]");

    private CountedArguments() {}

    static Argument of(Argument plain, CppType type, CppType count, String name, Site site) throws Unbindable {
        boolean isText = Facts.isCString(type);
        CppType element = type.isOpenArray() ? type.part() : type.target();
        boolean isChecked = isText ? Counts.isLengthOfText(count, name) : Counts.countsElements(element, count, name);
        Argument checked = isChecked ? checked(plain, asLong(COUNT, count)) : plain;
        if (!isText) {
            return checked;
        }
        List<Form> forms = new ArrayList<>();
        checked.forms().forEach(form -> forms.add(form.giving(List.of("0"), form.arrays())));
        Note note = site.keeps(Keeping.MEMORY) ? Note.HOLDS : site.resultPoints() ? Note.GIVES : Note.LENDS;
        forms.add(new Form(
                Style.OTHER, Primitive.pointerTo(element), note, "", List.of(Arguments.ADDRESS), List.of("null"), ""));
        return plain.passed(forms, plain.setup(), "(@j ? np_::from<const char *>(@j) : " + plain.value() + ")");
    }

    /** For a pointer to bytes that follows their number. */
    public static Argument after(Argument plain, CppType type, CppType count, String name) {
        boolean isOfBytes = type.is(CppType.Kind.POINTER)
                && !Facts.isCString(type)
                && (type.part().is(CppType.Kind.VOID) || type.part().size() == 1);
        return isOfBytes && Counts.isLength(count, name) ? checked(plain, asLong(COUNT_BEFORE, count)) : plain;
    }

    /** For a parameter that the header writes as an array with a bound. */
    public static Argument bounded(Argument plain, String written) {
        Matcher bound = BOUND.matcher(written);
        return bound.matches()
                        && plain.usual().style() != Style.TEXT
                        && written.indexOf('[') == written.lastIndexOf('[')
                ? checked(plain, bound.group(1))
                : plain;
    }

    /** A negative one means the end of the text to some functions, unless it is unsigned and so huge. */
    private static String asLong(String count, CppType type) {
        return type.spelling().startsWith("unsigned")
                ? "(" + count + " < 0 ? java.lang.Long.MAX_VALUE : " + count + ")"
                : count;
    }

    private static Argument checked(Argument plain, String count) {
        String check = Names.RUNTIME + "Cpp.requireCount(@n, " + count + ", \"@n\");";
        return plain.passed(
                plain.forms().stream()
                        .map(form ->
                                form.type().endsWith("[]") || form.style() == Style.TEXT ? form.checking(check) : form)
                        .toList(),
                plain.setup(),
                plain.value());
    }
}
