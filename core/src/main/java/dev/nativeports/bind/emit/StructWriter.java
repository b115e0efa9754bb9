package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.FunctionConventions;
import dev.nativeports.bind.api.HandleCatalog;
import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.api.Measurements;
import dev.nativeports.bind.api.Member;
import dev.nativeports.bind.api.TypeCatalog;
import dev.nativeports.bind.union.JavaClass;
import dev.nativeports.bind.union.JavaMethod;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import nativeports.runtime.internal.Layout;
import nativeports.runtime.internal.calls.Handles;

/** Writes the classes of structs, unions and their typedefs. */
final class StructWriter {
    /** A class has 65,535 methods and as many constants, and needs some for itself. */
    private static final int ROOM = 64_000;

    /** The constants that a class needs to name another and its constructor. */
    private static final int PER_TYPE = 8;

    /** From so many members on, the setters for strings would take the room of other members. */
    private static final int CROWDED = 5000;

    private final WriterContext context;
    private final Measurements measurements;
    private final Set<Aggregate> sizeless = new HashSet<>();
    private final Map<String, String> destructors = new TreeMap<>();

    StructWriter(WriterContext context) {
        this.context = context;
        this.measurements = context.analysis().measurements();
    }

    JavaClass struct(TypeCatalog.StructClass struct) {
        String name = struct.name();
        Aggregate type = struct.type();
        String javadoc = context.comments().javadoc(type.origin(), type.declare(""), "    ");
        Optional<Measurements.Size> size = measurements.size(type);
        if (size.isEmpty()) {
            sizeless.add(type);
            if (type.isComplete()) {
                context.analysis().api().skip("the members of " + name, measurements.whySizeless(type));
            }
            HandleCatalog handles = context.analysis().catalog().handles();
            List<JavaMethod> methods = new ArrayList<>(owned(name, type, name));
            if (!type.isComplete() && !handles.isStated(type)) {
                methods.add(kind(Handles.STRUCT));
            }
            String base = handles.parent(type).map(HandleCatalog.Handle::name).orElse(null);
            return new JavaClass(javadoc, JavaClass.Kind.STRUCT, name, base, nullConstructor(name), "", methods);
        }
        PlatformNumbers numbers = context.numbers();
        String alignment = numbers.ofInt("alignment of " + name, size.get().alignment());
        String bytes =
                numbers.ofInt(Layout.MEMBER + name + " sizeof", size.get().bytes());
        List<JavaMethod> methods = new ArrayList<>();
        methods.add(sizeof(bytes));
        methods.add(new JavaMethod(
                "",
                "protected static",
                JavaVariable.of("int", ""),
                "alignment$",
                List.of(),
                List.of("return " + alignment + ";")));
        methods.addAll(members(struct));
        methods.addAll(owned(name, type, name));
        return new JavaClass(
                javadoc, JavaClass.Kind.STRUCT, name, null, allocators(name, "count, alignment$()"), "", methods);
    }

    private List<JavaMethod> members(TypeCatalog.StructClass struct) {
        List<JavaMethod> methods = new ArrayList<>();
        Set<String> names = new HashSet<>();
        Set<String> types = new HashSet<>();
        Accessors accessors = new Accessors(context, struct.name());
        int used = 0;
        for (Member member : struct.members()) {
            if (used > ROOM) {
                context.analysis()
                        .api()
                        .skip(
                                "the members of " + struct.name() + " from " + member.path() + " on",
                                "a Java class can hold no more");
                break;
            }
            try {
                if (Identifiers.isTooLong(member.name())) {
                    throw new UnbindableException(Identifiers.TOO_LONG);
                } else if (!names.add(member.name())) {
                    throw new UnbindableException("another member has the same Java name");
                }
                List<JavaMethod> own = member(struct, member, accessors).stream()
                        .filter(method -> struct.members().size() < CROWDED || !Accessors.takesText(method))
                        .toList();
                methods.addAll(Accessors.documented(own, context.comments().javadoc(member.origin(), "", "        ")));
                // That is room for a setter's second overload, and for the name and the numbers that the methods use.
                used += 2 * own.size() - 1 + (types.add(own.get(0).result().type()) ? PER_TYPE : 0);
            } catch (UnbindableException e) {
                context.analysis().api().skip(struct.name() + "." + member.path(), e.reason());
            }
        }
        return methods;
    }

    /** Call it after every {@link #struct}. */
    JavaClass alias(TypeCatalog.AliasClass alias) {
        Aggregate type = alias.type();
        String base = context.analysis().catalog().classOf(type).orElseThrow();
        String declaration = "typedef " + type.declare((alias.handle() ? "*" : "") + alias.name());
        boolean allocates = !alias.handle() && type.isComplete() && !sizeless.contains(type);
        String constructors = allocates ? allocators(alias.name(), "count") : nullConstructor(alias.name());
        String javadoc = context.comments().javadoc(alias.origin(), declaration, "    ");
        return new JavaClass(
                javadoc, JavaClass.Kind.STRUCT, alias.name(), base, constructors, "", owned(alias.name(), type, base));
    }

    /** The class of a typedef of {@code void *}. Its positions count bytes, as a plain pointer's do. */
    JavaClass handle(HandleCatalog.Handle handle) {
        HandleCatalog handles = context.analysis().catalog().handles();
        CType.Named typedef = handle.typedef();
        String javadoc = context.comments()
                .javadoc(typedef.origin(), "typedef " + typedef.type().declare(typedef.name()), "    ");
        List<JavaMethod> methods = new ArrayList<>(List.of(sizeof("1"), kind(handles.kind(handle))));
        methods.addAll(owned(handle.name(), typedef, handle.name()));
        String base = handles.parent(handle).map(HandleCatalog.Handle::name).orElse(null);
        return new JavaClass(
                javadoc, JavaClass.Kind.STRUCT, handle.name(), base, nullConstructor(handle.name()), "", methods);
    }

    /** By a class that has {@code owned()}, its destructor. */
    Map<String, String> destructors() {
        return destructors;
    }

    private static JavaMethod sizeof(String bytes) {
        return new JavaMethod(
                "",
                "@Override public",
                JavaVariable.of("int", ""),
                "sizeof",
                List.of(),
                List.of("return " + bytes + ";"));
    }

    private static JavaMethod kind(String kind) {
        return new JavaMethod(
                "",
                "@Override protected",
                JavaVariable.of("String", ""),
                "kind$",
                List.of(),
                List.of("return " + JavaText.literal(kind) + ";"));
    }

    /** The method {@code owned}, if the portfile has a destructor for this class or else for another name of what it frees. */
    private List<JavaMethod> owned(String name, CType freed, String base) {
        TypeCatalog catalog = context.analysis().catalog();
        Optional<FunctionConventions.Destructor> destructor = context.analysis().destructors(freed).stream()
                .min(Comparator.comparing(
                        each -> !catalog.classOf(each.named()).orElse(base).equals(name)));
        destructor.ifPresent(each -> {
            destructors.put(name, each.function());
            catalog.exportDestructor(name, each.function());
        });
        return destructor
                .map(each -> new JavaMethod(
                        "        /** Makes {@code close()} call {@code " + each.function()
                                + "}. The collector never does. */\n",
                        "public",
                        JavaVariable.of(name, ""),
                        Member.ownedMethod(freed),
                        List.of(),
                        List.of("own$(() -> " + context.className() + "." + Identifiers.method(each.function())
                                + "(new " + base + "(this)" + nulls(each) + ")); return this;")))
                .stream()
                .toList();
    }

    private String nulls(FunctionConventions.Destructor destructor) {
        Api.Callable function =
                Objects.requireNonNull(context.analysis().api().callables().get(destructor.function()));
        return ", null".repeat(function.type().parameters().size() - 1);
    }

    private List<JavaMethod> member(TypeCatalog.StructClass struct, Member member, Accessors accessors) {
        if (member.bitfield()) {
            return accessors.ofBitfield(
                    struct.type(),
                    member,
                    CompiledAccess.ofMember(context, struct.name(), struct.type(), member, 0, 0));
        }
        Measurements.Place place = measurements
                .place(struct.type(), member)
                .orElseThrow(() -> new UnbindableException("the compiler gives no offset for it"));
        CType type = member.type();
        String name = Layout.MEMBER + struct.name() + " " + member.path() + " "
                + context.types().signature(type, place.bytes());
        long single = place.elementBytes() > 0 ? place.elementBytes() : place.bytes();
        Optional<CompiledAccess> access =
                CompiledAccess.ofMember(context, struct.name(), struct.type(), member, place.offset(), single);
        return accessors.of(
                member.name(),
                type,
                context.numbers().of(name, place.offset()),
                place.bytes(),
                place.elementBytes(),
                access);
    }

    private static String allocators(String name, String arguments) {
        return "        /** Allocates one, filled with zeros. */\n        public " + name + "() { this(1L); }\n"
                + "        /** Allocates an array, filled with zeros. */\n        public " + name
                + "(long count) { super(" + arguments + "); }\n";
    }

    private static String nullConstructor(String name) {
        return "        /** A NULL pointer, for a function to fill in. */\n        public " + name
                + "() { super((Pointer) null); }\n";
    }
}
