package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.map.Form.Note;
import dev.nativeports.bind.cpp.map.Form.Style;
import dev.nativeports.bind.cpp.map.Site.Keeping;
import dev.nativeports.bind.cpp.model.CppType;
import java.util.ArrayList;
import java.util.List;

/** Adds what a pointer with a count after it needs: a check of that count, and for text a form that is native memory. */
public final class CountedArguments {
    /** Stands for the next parameter. A statement with it is left out where that has its default. */
    public static final String COUNT = "@count";

    private CountedArguments() {}

    static Argument of(Argument plain, CppType type, CppType count, String name, Site site) throws Unbindable {
        boolean isText = Facts.isCString(type);
        CppType element = type.part();
        // A size may be in bytes where the elements are wider.
        boolean countsElements =
                element.is(CppType.Kind.VOID) || element.size() == 1 || name.matches("(?i)n|.*(count|num).*");
        boolean isChecked =
                isText ? Counts.isLengthOfText(count, name) : countsElements && Counts.isNamedSo(count, name);
        List<Form> forms = new ArrayList<>();
        for (Form form : plain.forms()) {
            boolean hasLength = form.type().endsWith("[]") || form.style() == Style.TEXT;
            String check = isChecked && hasLength ? Names.RUNTIME + "Cpp.requireCount(@n, " + COUNT + ", \"@n\");" : "";
            forms.add(new Form(
                    form.style(),
                    form.type(),
                    form.note(),
                    form.before() + check,
                    isText ? List.of("0") : form.words(),
                    form.arrays(),
                    form.after()));
        }
        if (!isText) {
            return plain.passed(forms, plain.setup(), plain.value());
        }
        Note note = site.keeps(Keeping.MEMORY) ? Note.HOLDS : site.resultPoints() ? Note.GIVES : Note.LENDS;
        forms.add(new Form(
                Style.OTHER, Primitive.pointerTo(element), note, "", List.of(Arguments.ADDRESS), List.of("null"), ""));
        return plain.passed(forms, plain.setup(), "(@j ? np_::from<const char *>(@j) : " + plain.value() + ")");
    }
}
