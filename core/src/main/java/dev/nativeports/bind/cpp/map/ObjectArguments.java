package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.map.Form.Note;
import dev.nativeports.bind.cpp.map.Form.Style;
import dev.nativeports.bind.cpp.map.Site.Keeping;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.CppType.Kind;
import dev.nativeports.bind.cpp.model.Trait;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Maps a parameter that is an object of a bound class, or what converts to one. */
final class ObjectArguments {
    static final String WRITE = Names.RUNTIME + "Cpp.write(";

    private final Codecs codecs;
    private final Facts facts;
    private final Site site;

    ObjectArguments(Codecs codecs, Site site) {
        this.codecs = codecs;
        this.facts = codecs.facts();
        this.site = site;
    }

    Argument of(CppType type, BoundType bound) throws Unbindable {
        CppType target = type.target();
        boolean byValue = type.is(Kind.RECORD);
        boolean moves =
                type.is(Kind.RVALUE_REFERENCE) ? !target.isConst() : byValue && !facts.has(type, Trait.COPYABLE);
        boolean reads = !moves && (byValue || target.isConst());
        String pointer = "np_::from<" + target.withConst(reads).code() + " *>(@j)";
        String address = address(bound, reads);
        if (type.is(Kind.POINTER)) {
            Note note = site.keeps(Keeping.IN_RESULT) && !visits(target) ? Note.HOLDS : Note.LENDS;
            boolean mayRegister =
                    !site.keeps(Keeping.POINTERS) && !visits(target) && facts.has(target, Trait.POLYMORPHIC);
            Form form = Form.word(
                    bound.name(),
                    note,
                    mayRegister ? Names.RUNTIME + "Cpp.mayCallLater(" + Arguments.RECEIVER + ", @n);" : "",
                    address);
            return new Argument(List.of(form), "", pointer, "", Set.of(), bound.name() + " ptr", reads ? 13 : 12);
        }
        Form form =
                Form.word(bound.name(), moves ? Note.EMPTIES : note(type, target, reads), Arguments.PRESENT, address);
        Set<Long> needs = byValue && !moves ? codecs.copying(type, bound) : Set.of();
        String value = type.is(Kind.RVALUE_REFERENCE) || moves ? "std::move(*" + pointer + ")" : "*" + pointer;
        Argument plain = new Argument(
                List.of(form), "", value, "", needs, bound.name() + (moves ? " move" : ""), moves ? 30 : reads ? 1 : 0);
        boolean isOwnConstructor = site.keeping() == Keeping.ALL && isHolder(target);
        return reads && !isOwnConstructor && !type.is(Kind.RVALUE_REFERENCE) ? converting(plain, target) : plain;
    }

    private Note note(CppType type, CppType target, boolean reads) {
        if (visits(target)) {
            return Note.LENDS;
        }
        boolean mayBeKept = type.isReference()
                && !site.assigns()
                && !site.holder()
                        .filter(holder -> facts.areRelated(holder, target))
                        .isPresent()
                && (site.keeping() == Keeping.ALL
                        || site.holder()
                                .filter(holder -> facts.mayPointTo(holder, target))
                                .isPresent());
        if (mayBeKept && site.keeps(Keeping.IN_RESULT)) {
            return Note.HOLDS;
        } else if (!reads && site.keeps(Keeping.POINTERS)) {
            return Note.CHANGES;
        }
        // A method copies no pointers out of what it cannot copy.
        boolean mayCopy =
                !site.keeps(Keeping.POINTERS) || site.keeps(Keeping.MEMORY) || !facts.has(target, Trait.ABSTRACT);
        return site.keeps(Keeping.IN_RESULT) && mayCopy ? Note.USES : Note.LENDS;
    }

    /** A visitor serves one call, unless that is a constructor or says that it keeps it. */
    private boolean visits(CppType target) {
        return target.place().name().endsWith("Visitor")
                && !site.keeps(Keeping.MEMORY)
                && !site.registers()
                && site.keeping() != Keeping.IN_RESULT;
    }

    private boolean isHolder(CppType target) {
        return site.holder()
                .filter(holder -> holder.spelling().equals(target.spelling()))
                .isPresent();
    }

    private Argument converting(Argument plain, CppType target) {
        Optional<CppType> text = facts.textSource(target);
        Optional<CppType> object = facts.objectSource(target);
        Optional<BoundType> source = object.flatMap(found -> codecs.catalog().findClass(found.part()));
        Form usual = plain.usual();
        boolean lasts = (site.keeping() == Keeping.ALL
                || usual.note() == Note.HOLDS
                || site.resultPoints()
                || (site.assigns() && facts.isView(target)));
        String made = Arguments.local("np_::Converted<" + target.spelling() + ">", "@pm", "@j", lasts);

        if (text.isPresent()) {
            return plain.passed(
                    List.of(
                            usual.giving(usual.words(), List.of("null")),
                            Arguments.text(Style.TEXT, Arguments.PRESENT, List.of("0")),
                            Arguments.text(Style.BYTES, Arguments.PRESENT, List.of("0"))),
                    Arguments.local("np_::Bytes", "@p", "env, @o", lasts) + made,
                    "@pm.get(" + Arguments.textValue(text.get(), false) + ")");
        } else if (source.isEmpty()) {
            return plain;
        }
        CppType other = object.orElseThrow().part();
        Note note = lasts ? Note.HOLDS : site.keeps(Keeping.IN_RESULT) ? Note.USES : Note.LENDS;
        return plain.passed(
                List.of(
                        usual.giving(List.of(usual.words().get(0), "0"), List.of()),
                        new Form(
                                Style.OTHER,
                                source.get().name(),
                                note,
                                usual.before(),
                                List.of("0", address(source.get(), other.isConst())),
                                List.of(),
                                "")),
                made,
                "@pm.from_object<" + other.code() + ">(@k)");
    }

    private static String address(BoundType bound, boolean reads) {
        return (reads ? Names.RUNTIME + "Cpp.read(" : WRITE) + "@n, " + bound.depth() + ")";
    }
}
