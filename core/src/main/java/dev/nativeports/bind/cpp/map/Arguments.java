package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.cpp.map.Form.Note;
import dev.nativeports.bind.cpp.map.Form.Style;
import dev.nativeports.bind.cpp.map.Site.Keeping;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.CppType.Kind;
import dev.nativeports.bind.cpp.model.StandardType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import nativeports.runtime.internal.calls.Marshal;

/** Maps the parameters of one function. */
public final class Arguments {
    static final String PRESENT = Names.RUNTIME + "Cpp.present(@n, \"@n\");";

    /** Stands for the port's instance of the runtime's {@code Layer}. */
    public static final String LAYER = "@LAYER";

    /** Stands for {@code this}, or for null where there is none yet. */
    public static final String RECEIVER = "@RECEIVER";

    static final String ADDRESS = ShippedRuntime.nameOf(Marshal.class) + ".address(@n)";

    private final Codecs codecs;
    private final Site site;
    private final Holder holder;
    private final CopiedArguments copies;

    public Arguments(Codecs codecs, Site site) {
        this.codecs = codecs;
        this.site = site;
        this.holder = new Holder(site, codecs.facts());
        this.copies = new CopiedArguments(codecs, site, holder);
    }

    /** For a parameter that another follows, which may be its length. */
    public Argument of(CppType type, CppType next, String nextName) throws Unbindable {
        Argument plain = of(type);
        return (type.is(Kind.POINTER) || type.isOpenArray()) && Counts.mayBe(next, nextName)
                ? CountedArguments.of(plain, type, next, nextName, site)
                : plain;
    }

    /** For one end of a range, which a copy of the other would not belong to. */
    public Argument ofRange(CppType type) throws Unbindable {
        Argument any = memory(type);
        Form pointer = any.forms().get(any.forms().size() - 1);
        return any.passed(
                List.of(Form.word(pointer.type(), pointer.note(), "", ADDRESS)),
                "",
                "np_::from<" + type.part().code() + " *>(@j)");
    }

    public Argument of(CppType type) throws Unbindable {
        CppType target = type.target();
        Optional<BoundType> bound = codecs.catalog().findClass(target);
        boolean isPointer = type.is(Kind.POINTER);
        if (bound.isPresent()) {
            return new ObjectArguments(codecs, site).of(type, bound.get());
        } else if (type.isOpenArray()) {
            return copies.indirect(type);
        } else if (type.isArgumentList()) {
            throw new Unbindable("it takes a va_list");
        } else if (type.spelling().equals("std::nullptr_t")) {
            throw new Unbindable("it takes nullptr_t, for which Java passes null to another overload");
        } else if (codecs.isStream(target)) {
            return stream(type);
        } else if (type.is(Kind.REFERENCE) && target.is(Kind.RECORD) && !isValue(target, codecs)) {
            return foreign(type);
        } else if (isPointer ? isValue(target, codecs) : type.is(Kind.REFERENCE) && !target.isConst()) {
            return codecs.isNumber(target) || target.is(Kind.ARRAY) ? memory(type) : copies.indirect(type);
        } else if (type.isReference() && target.is(Kind.POINTER)) {
            return of(target.withConst(false));
        } else if (codecs.facts().isText(type.bare())) {
            return text(type);
        } else if (isPointer) {
            return target.is(Kind.FUNCTION) ? functionPointer(type) : memory(type);
        }
        return target.is(Kind.NUMBER) || target.is(Kind.ENUM) ? number(type) : copies.of(type);
    }

    /** Whether a pointer to it stands for values that Java has copies of, and not for memory or an object. */
    static boolean isValue(CppType target, Codecs codecs) {
        return target.is(Kind.POINTER) || codecs.enumOf(target).isPresent() || codecs.isStandardValue(target);
    }

    /** Whether a value of it, as it is read from Java, has pointers into the bytes that it came in. */
    static boolean pointsIntoText(CppType type, Codecs codecs) {
        return Facts.isCString(type)
                || codecs.is(type, StandardType.STRING_VIEW)
                || (codecs.standard(type).isPresent()
                        && type.parts().stream().anyMatch(part -> pointsIntoText(part, codecs)));
    }

    /** Declares a variable, which is in the call's bag if it must outlast the call. */
    static String local(String type, String name, String arguments, boolean lasts) {
        return lasts
                ? "auto &%s = @bag.make<%s>(%s);".formatted(name, type, arguments)
                : "%s %s(%s);".formatted(type, name, arguments);
    }

    static Form text(Style style, String before, List<String> words) {
        return style == Style.BYTES
                ? new Form(style, "byte[]", Note.NONE, before, words, List.of("@n"), "")
                : new Form(
                        style,
                        "java.lang.String",
                        Note.NONE,
                        before,
                        words,
                        List.of(Names.RUNTIME + "Cpp.bytes(@n)"),
                        "");
    }

    static String textValue(CppType text, boolean moves) {
        if (text.is(Kind.POINTER)) {
            return "static_cast<const char *>(@p.pointer())";
        } else if (text.spelling().matches("std::(basic_string<char>|string)")) {
            return moves ? "std::move(@p.text)" : "std::as_const(@p.text)";
        }
        return "@p.as<" + text.spelling() + ">()";
    }

    private Argument number(CppType type) throws Unbindable {
        CppType number = type.bare();
        Optional<BoundType> named = codecs.enumOf(number);
        Primitive primitive = Primitive.of(number);
        Form form = named.isPresent()
                ? Form.word(named.get().name(), Note.NONE, PRESENT, "@n.value()")
                : Form.word(primitive.java(), Note.NONE, "", primitive.toBits("@n"));
        String value = "np_::from<" + number.spelling() + ">(@j)";
        boolean lasts = type.is(Kind.REFERENCE) && holder.mayKeep(number);
        String spelling = number.spelling();
        int rank = (spelling.startsWith("unsigned") ? 20 : 0)
                + (number.is(Kind.ENUM) || spelling.matches("long double|signed char|.*_t") ? 40 : 0)
                + (spelling.matches("(unsigned )?long") ? 1 : 0);
        return new Argument(
                List.of(form),
                lasts ? local(spelling, "@p", value, true) : "",
                lasts ? "std::as_const(@p)" : value,
                "",
                Set.of(),
                Names.words(spelling),
                rank);
    }

    private Argument text(CppType type) {
        CppType text = type.bare();
        boolean isString = codecs.is(text, StandardType.STRING);
        boolean lasts = isString
                ? type.is(Kind.REFERENCE) && (site.resultPoints() || holder.mayKeep(text) || holder.isNewView())
                : site.resultPoints()
                        || site.assigns()
                        || site.keeping() == Keeping.ALL
                        || (site.keeping() == Keeping.MEMORY
                                && site.holder()
                                        .filter(codecs.facts()::mayPointToText)
                                        .isPresent());
        String before = text.is(Kind.POINTER) ? "" : PRESENT;
        return new Argument(
                List.of(text(Style.TEXT, before, List.of()), text(Style.BYTES, before, List.of())),
                local("np_::Bytes", "@p", "env, @o", lasts),
                textValue(text, !type.is(Kind.REFERENCE)),
                "",
                Set.of(),
                "string",
                isString ? (type.is(Kind.RVALUE_REFERENCE) ? 1 : 0) : text.is(Kind.POINTER) ? 3 : 2);
    }

    /** An array is a copy, so C++ could not go on writing to it. */
    private Argument memory(CppType type) throws Unbindable {
        boolean isFixed = type.isReference() && type.part().is(Kind.ARRAY);
        CppType element = isFixed ? type.part().part() : type.part();
        boolean isPlain = codecs.isNumber(element) || element.is(Kind.VOID);
        if (isFixed && !isPlain) {
            throw Unbindable.type(type);
        }
        boolean kept = (site.keeps(Keeping.MEMORY)
                        && (!type.isReference() || holder.mayKeep(element))
                        && !holder.copies(element))
                || (site.registers() && element.is(Kind.VOID) && !element.isConst());
        boolean inHandle = site.givesHandle() && !type.isReference();
        Note note = kept || (site.registers() && !type.isReference())
                ? Note.HOLDS
                : site.keeping() == Keeping.IN_RESULT || site.resultPoints() || inHandle ? Note.GIVES : Note.LENDS;
        String before = type.isReference() ? PRESENT : "";
        String memoryClass = codecs.memoryClass(element);
        String star = type.isReference() ? "*" : "";
        String likeness = Names.words(element.spelling()) + (type.isReference() ? " ref" : " ptr");
        int rank = (element.isConst() ? 1 : 0)
                + (element.spelling().startsWith("unsigned") ? 20 : 0)
                + (element.is(Kind.VOID) ? 40 : 0)
                + (type.isReference() ? 12 : 0);
        if (!isPlain || ((kept || (inHandle && element.is(Kind.VOID))) && !element.isConst())) {
            return new Argument(
                    List.of(Form.word(memoryClass, note, before, ADDRESS)),
                    "",
                    star + "np_::from<" + type.part().code() + " *>(@j)",
                    "",
                    Set.of(),
                    likeness,
                    rank);
        }
        Primitive primitive = element.is(Kind.VOID) ? Primitive.BYTE : Primitive.inMemory(element);
        String length = type.isReference()
                ? Names.RUNTIME + "Cpp.requireLength(@n.length, "
                        + (isFixed ? type.part().size() : 1) + ", \"@n\");"
                : "";
        Form array = new Form(
                Style.PLAIN, primitive.java() + "[]", Note.NONE, before + length, List.of("0"), List.of("@n"), "");
        Form pointer = new Form(Style.OTHER, memoryClass, note, before, List.of(ADDRESS), List.of("null"), "");
        String size = element.is(Kind.VOID) ? "1" : "sizeof(" + element.spelling() + ")";
        boolean lasts = kept
                || site.resultPoints()
                || (inHandle && element.isConst())
                || (site.keeping() == Keeping.IN_RESULT && holder.canPointTo(element));
        return new Argument(
                type.isReference() ? List.of(array) : List.of(array, pointer),
                "np_::Array @p(env, @o, @j, '%s', %s, %s);"
                                .formatted(
                                        primitive.letter(),
                                        size,
                                        element.isConst() ? "false" : "true" + Argument.EARLIER)
                        + (lasts ? " @p.keep(@bag);" : ""),
                star + "@p.as<" + type.part().code() + ">()",
                "",
                Set.of(),
                likeness,
                rank);
    }

    /** A reference to a struct of C's, or of a library that is not bound. */
    private Argument foreign(CppType type) throws Unbindable {
        if (type.part().place().isStandard()
                || type.part().needsInstantiation()
                || !type.part().place().namespaces().isEmpty()) {
            throw Unbindable.type(type.part());
        }
        return memory(type);
    }

    private Argument functionPointer(CppType type) throws Unbindable {
        Upcalls.Interface found;
        try {
            found = codecs.upcalls().interfaceOf(type.withConst(false));
        } catch (Unbindable e) {
            return memory(type);
        }
        String lambda = Names.RUNTIME + "Callbacks.lasting(" + LAYER + ", @n, " + found.body() + ")";
        return new Argument(
                List.of(Form.word(found.name().name(), Note.NONE, "", lambda)),
                "",
                "np_::Thunks<%s, %s>::get(@j)".formatted(found.upcall().cpp(), type.spelling()),
                "",
                found.upcall().needs(),
                Names.words(type.spelling()),
                10);
    }

    private Argument stream(CppType type) throws Unbindable {
        if (type.is(Kind.RECORD) || Facts.characterSize(type.target()) != 1) {
            throw Unbindable.type(type);
        }
        boolean writes = codecs.is(type.target(), StandardType.OUTPUT);
        Codec codec = writes
                ? Codec.of("java.io.OutputStream", "Texts.OUTPUT", "")
                : Codec.of("java.io.InputStream", "Texts.INPUT", "");
        String pointer = writes ? "@p.output()" : "@p.input()";
        boolean lasts =
                site.keeps(Keeping.MEMORY) || (site.keeps(Keeping.IN_RESULT) && holder.canPointTo(type.target()));
        return new Argument(
                List.of(Form.written(Style.PLAIN, codec, type.isReference() ? PRESENT : "", "")),
                local("np_::Stream", "@p", "in", lasts),
                type.is(Kind.POINTER)
                        ? pointer
                        : type.is(Kind.REFERENCE) ? "*" + pointer : "std::move(*" + pointer + ")",
                "",
                Set.of(),
                type.is(Kind.POINTER) ? "stream ptr" : "stream",
                type.is(Kind.POINTER) ? 12 : 0);
    }
}
