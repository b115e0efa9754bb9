package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.map.Codecs.Way;
import dev.nativeports.bind.cpp.map.Form.Note;
import dev.nativeports.bind.cpp.map.Form.Style;
import dev.nativeports.bind.cpp.map.Site.Keeping;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.CppType.Kind;
import dev.nativeports.bind.cpp.model.StandardType;
import java.util.ArrayList;
import java.util.List;

/** Maps a parameter whose values cross through a codec. */
final class CopiedArguments {
    private final Codecs codecs;
    private final Site site;
    private final Holder holder;

    CopiedArguments(Codecs codecs, Site site, Holder holder) {
        this.codecs = codecs;
        this.site = site;
        this.holder = holder;
    }

    /** A container, a smart pointer or a function, by value or by const reference. */
    Argument of(CppType type) throws Unbindable {
        CppType value = type.bare();
        boolean isUnique = codecs.is(value, StandardType.UNIQUE);
        if (type.is(Kind.REFERENCE) && hasUnique(value)) {
            throw new Unbindable("Java has no unique_ptr to lend as " + type.shown());
        }
        Codec codec = codecs.of(value, Way.TO_CPP);
        boolean isSmart = isUnique || codecs.is(value, StandardType.SHARED);
        boolean lasts = type.is(Kind.REFERENCE) && (site.resultPoints() || holder.mayKeep(value) || holder.isNewView());
        String setup = value.is(Kind.ARRAY)
                ? "np_::Same<%s> @p; %s::fill(in, @p);".formatted(value.spelling(), codec.cpp())
                : Arguments.local(
                        value.spelling(), "@p", "%s::read<%s>(in)".formatted(codec.cpp(), value.spelling()), lasts);
        boolean mayBeNull = isSmart || codecs.is(value, StandardType.FUNCTION);
        List<Form> forms =
                new ArrayList<>(List.of(Form.written(Style.PLAIN, codec, mayBeNull ? "" : Arguments.PRESENT, "")));
        Codec bytes = codecs.of(value, Way.TO_CPP, true);
        if (!bytes.equals(codec) && !value.is(Kind.ARRAY)) {
            forms.add(Form.written(Style.INNER_BYTES, bytes, Arguments.PRESENT, ""));
        }
        return new Argument(
                forms,
                setup + lastingText(value),
                type.is(Kind.REFERENCE) ? "std::as_const(@p)" : "std::move(@p)",
                "",
                codec.needs(),
                isSmart ? codec.type() + (isUnique ? " unique" : " shared") : Names.words(value.spelling()),
                (isUnique ? 25 : isSmart ? 20 : 0)
                        + (type.is(Kind.RVALUE_REFERENCE) ? 1 : 0)
                        + (value.spelling().startsWith("std::vector") ? 0 : 2));
    }

    /** A pointer or a reference to values that are copied there and, unless they are const, back. */
    Argument indirect(CppType type) throws Unbindable {
        CppType target = type.part();
        boolean isKept = site.assigns()
                || (holder.mayKeep(target) && (site.keeping() == Keeping.ALL || site.isTried()))
                || (!type.isOpenArray() && holder.isGivenPlaceFor(target));
        if (isKept && !target.isConst()) {
            throw new Unbindable("it keeps a pointer to " + target.shown() + ", of which Java has only a copy");
        }
        boolean isText = target.spelling().equals("char *");
        CppType seen = isText
                ? new CppType(
                        Kind.POINTER,
                        "const char *",
                        false,
                        -1,
                        List.of(target.part().withConst(true)),
                        false,
                        null)
                : target;
        boolean onlyRead = target.isConst() || codecs.is(target, StandardType.FUNCTION);
        Codec value = onlyRead ? codecs.of(seen, Way.TO_CPP) : codecs.changeable(seen, Way.TO_CPP, false);
        if (!onlyRead && !codecs.changeable(seen, Way.GIVEN, false).java().equals(value.java())) {
            throw new Unbindable("Java cannot give a copy of " + target.shown() + " and get it back");
        }
        Codec bytes = onlyRead ? codecs.of(seen, Way.TO_CPP, true) : codecs.changeable(seen, Way.TO_CPP, true);
        boolean isSingle = value.isCollection() || (onlyRead && target.is(Kind.RECORD) && !type.isOpenArray());
        List<Form> forms = new ArrayList<>(
                List.of(changing(Style.PLAIN, type, isSingle ? value.orNull() : value.cells(), onlyRead)));
        if (!isSingle && codecs.facts().isText(target) && target.is(Kind.RECORD)) {
            forms.add(changing(Style.BYTES, type, Codecs.text(true).cells(), onlyRead));
        } else if (value.isCollection() && !bytes.equals(value)) {
            forms.add(changing(Style.INNER_BYTES, type, bytes.orNull(), onlyRead));
        } else if (!isSingle && type.isReference() && codecs.is(target, StandardType.SHARED)) {
            // Many a function takes a shared_ptr so and only reads it.
            String cells = value.cells().java();
            forms.add(new Form(
                    Style.OTHER,
                    value.type(),
                    Note.NONE,
                    "c$.write(%s, new %s[] {@n});".formatted(cells, value.type()),
                    List.of(),
                    List.of(),
                    Names.RUNTIME + "Containers.discard(c$.read(" + cells + "), @n);"));
        }
        String holder = "np_::%s<%s, %s>".formatted(isSingle ? "Held" : "Cells", value.cpp(), target.spelling());
        return new Argument(
                forms,
                Arguments.local(holder, "@p", "in", site.keeps(type.isReference() ? Keeping.ALL : Keeping.MEMORY))
                        + lastingText(seen),
                (type.isReference() ? "*" : "") + "static_cast<" + target.code() + " *>(@p.get())",
                onlyRead ? "" : "@p.write(out);",
                value.needs(),
                Names.words(target.spelling()) + (type.isReference() ? " ref" : type.isOpenArray() ? " array" : " ptr"),
                type.isReference() ? 10 : 12);
    }

    private boolean hasUnique(CppType type) {
        return codecs.standard(type)
                .filter(kind -> kind == StandardType.UNIQUE
                        || type.parts().stream().limit(kind.contents()).anyMatch(this::hasUnique))
                .isPresent();
    }

    private static Form changing(Style style, CppType type, Codec codec, boolean onlyRead) {
        String length = codec.type().endsWith("[]") ? Names.RUNTIME + "Cpp.requireLength(@n.length, 1, \"@n\");" : "";
        return Form.written(
                style,
                codec,
                (type.isReference() ? Arguments.PRESENT + length : "") + (onlyRead ? "" : "c$.rewrites(@n, \"@n\");"),
                onlyRead ? "" : Names.RUNTIME + "Containers.update(@n, c$.read(" + codec.java() + "));");
    }

    /** The call's bytes go into the bag, if any argument names that. */
    private String lastingText(CppType value) {
        return site.keeps(Keeping.MEMORY) && Arguments.pointsIntoText(value, codecs) ? " (void) @bag;" : "";
    }
}
