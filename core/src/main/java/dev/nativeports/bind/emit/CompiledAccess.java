package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Measurements;
import dev.nativeports.bind.api.Member;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.Attributes;
import dev.nativeports.format.c.CType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads and writes a member or variable in C, since an attribute may make that more than copying its bytes. */
final class CompiledAccess {
    private final WriterContext context;
    private final String subject;
    private final String lvalue;
    private final Set<String> marks;
    private final boolean writable;

    /** {@code lvalue} is the number or pointer, or an array's first, that lies at the address {@code nativeports_p}. */
    private CompiledAccess(WriterContext context, String subject, String lvalue, Set<String> marks, boolean writable) {
        this.context = context;
        this.subject = subject;
        this.lvalue = lvalue;
        this.marks = marks;
        this.writable = writable;
    }

    /** Empty if plain access is right. A bitfield goes by its struct's address, and so has the offset 0. */
    static Optional<CompiledAccess> ofMember(
            WriterContext context, String struct, Aggregate aggregate, Member member, long offset, long bytes) {
        Set<String> marks = context.analysis().unusual().ofPlace(member.type(), member.marks());
        if (!concern(marks, member.type(), context)) {
            return Optional.empty();
        }
        int alignment = context.analysis()
                .measurements()
                .size(aggregate)
                .map(Measurements.Size::alignment)
                .orElse(1);
        if (marks.contains(Attributes.ATOMIC) && bytes > 0 && (offset | alignment) % bytes != 0) {
            throw new UnbindableException("it is atomic and not aligned, and so needs the compiler's locks");
        }
        Stream.of(member.path().split("[.]", -1)).forEach(context.glue()::plain);
        // For another element of an array, this is where a struct would lie that had it as its first.
        String lvalue = "((" + aggregate.declare("") + "*)((char*)nativeports_p - " + offset + "))->" + member.path();
        return Optional.of(new CompiledAccess(
                context, struct + "." + member.path(), lvalue + first(member.type()), marks, !member.inConst()));
    }

    static Optional<CompiledAccess> ofVariable(WriterContext context, String name, CType type, Set<String> own) {
        Set<String> marks = context.analysis().unusual().ofPlace(type, own);
        if (!concern(marks, type, context)) {
            return Optional.empty();
        }
        context.glue().plain(name);
        return Optional.of(new CompiledAccess(
                context, name, "(*(__typeof__(" + name + ")*)nativeports_p)" + first(type), marks, true));
    }

    private static String first(CType type) {
        return type.resolved() instanceof CType.Array ? "[0]" : "";
    }

    /** Whether the attributes can matter. A struct has its own, and its class goes by those. */
    private static boolean concern(Set<String> marks, CType type, WriterContext context) {
        CType element = type.innermost().resolved();
        if (marks.isEmpty() || element instanceof Aggregate) {
            return false;
        }
        boolean nested =
                type.resolved() instanceof CType.Array array && array.element().resolved() instanceof CType.Array;
        boolean onlyViewed = nested || element instanceof CType.Special;
        boolean reordered = marks.contains(Attributes.BYTE_ORDER);
        boolean locked = marks.contains(Attributes.ATOMIC)
                && (element instanceof CType.Special || element == CType.Basic.LONG_DOUBLE);
        if (reordered && !context.analysis().compilation().isGcc()) {
            throw new UnbindableException("it has the attribute " + Attributes.BYTE_ORDER + ", which only GCC honours");
        } else if (locked || (reordered && onlyViewed)) {
            throw new UnbindableException(
                    "Java would get its bytes as they lie, which " + String.join(" and ", marks) + " may not allow");
        }
        return !onlyViewed;
    }

    /** Whether a pointer to the elements of an array, which have so many bytes each, reads what C does. */
    boolean allowsView(long elementBytes) {
        return elementBytes == 1 || !marks.contains(Attributes.BYTE_ORDER);
    }

    boolean isWritable() {
        return writable;
    }

    String read(JavaType type, String owner, String address) {
        String body = "return " + (type.isNumber() ? "" : "(void*)") + lvalue + ";";
        String getter = function("get", type, type.glueType(), List.of("void* nativeports_p"), body);
        return context.natives().readThrough(type.abi(), context.types().address(), owner, getter, address);
    }

    String write(JavaType type, String owner, String address, String value) {
        List<String> parameters = List.of("void* nativeports_p", type.glueType() + " nativeports_v");
        String setter = function("put", type, "void", parameters, lvalue + " = nativeports_v;");
        return context.natives().writeThrough(type.abi(), context.types().address(), owner, setter, address, value);
    }

    private String function(String verb, JavaType type, String result, List<String> parameters, String body) {
        return context.glue()
                .wrapper(verb + " " + subject + " " + type.signature(), result, parameters, body, false, List.of());
    }
}
