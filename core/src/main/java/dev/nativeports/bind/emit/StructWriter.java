package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Measurements;
import dev.nativeports.bind.api.Member;
import dev.nativeports.bind.api.TypeCatalog;
import dev.nativeports.bind.c.Aggregate;
import dev.nativeports.bind.c.CType;
import dev.nativeports.bind.c.Origin;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Writes the classes of structs, unions and their typedefs. */
final class StructWriter {
    private final WriterContext context;
    private final Measurements measurements;
    private final Set<Aggregate> sizeless = new HashSet<>();

    StructWriter(WriterContext context) {
        this.context = context;
        this.measurements = context.analysis().measurements();
    }

    String struct(TypeCatalog.StructClass struct) {
        String name = struct.name();
        Aggregate type = struct.type();
        Optional<Measurements.Size> size = measurements.size(type);
        StringBuilder out = open(type.origin(), type.declare(""), name, "Struct<" + name + ">");
        if (size.isEmpty()) {
            sizeless.add(type);
            return out.append(nullConstructor(name)).append("    }\n").toString();
        }
        PlatformNumbers numbers = context.numbers();
        String alignment = numbers.ofInt("alignment of " + name, size.get().alignment());
        String bytes = numbers.ofInt("member " + name + " sizeof", size.get().bytes());
        out.append(allocators(name, "count, " + alignment));
        out.append("        @Override public int sizeof() { return " + bytes + "; }\n");
        Set<String> names = new HashSet<>();
        Accessors accessors = new Accessors(context, name);
        for (Member member : struct.members()) {
            try {
                if (!names.add(member.name())) {
                    throw new Unbindable("another member has the same Java name");
                }
                String methods =
                        member.bitfield() ? accessors.ofBitfield(type, member) : member(struct, member, accessors);
                out.append(context.comments().javadoc(member.origin(), "", "        "))
                        .append(methods);
            } catch (Unbindable e) {
                context.analysis().api().skip(name + "." + member.path(), e.reason());
            }
        }

        return out.append("    }\n").toString();
    }

    /** Call it after every {@link #struct}. */
    String alias(TypeCatalog.AliasClass alias) {
        Aggregate type = alias.type();
        String base = context.analysis().catalog().classOf(type).orElseThrow();
        String declaration = "typedef " + type.declare((alias.handle() ? "*" : "") + alias.name());
        boolean allocates = !alias.handle() && type.isComplete() && !sizeless.contains(type);
        return open(alias.origin(), declaration, alias.name(), base)
                .append(allocates ? allocators(alias.name(), "count") : nullConstructor(alias.name()))
                .append("    }\n")
                .toString();
    }

    private String member(TypeCatalog.StructClass struct, Member member, Accessors accessors) {
        Measurements.Place place = measurements
                .place(struct.type(), member)
                .orElseThrow(() -> new Unbindable("the compiler gives no offset for it"));
        CType type = member.type();
        String name = "member " + struct.name() + " " + member.path() + " "
                + context.types().signature(type, place.bytes());
        String address = "member$(" + context.numbers().of(name, place.offset()) + ")";
        return accessors.of(member.name(), type, address, place.bytes(), place.elementBytes());
    }

    private StringBuilder open(Origin origin, String declaration, String name, String base) {
        return new StringBuilder("\n")
                .append(context.comments().javadoc(origin, declaration, "    "))
                .append("    public static class " + name + " extends " + base + " {\n")
                .append(base.startsWith("Struct<") ? "        static { Jni.load(); }\n" : "")
                .append("        /** Views the memory of another pointer, as a C cast does. */\n")
                .append("        public " + name + "(Pointer pointer) { super(pointer); }\n");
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
