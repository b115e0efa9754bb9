package dev.nativeports.bind.api;

import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.Attributes;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A member of a struct or union. The members of a nested struct that has no type name count as the outer one's.
 *
 * @param path how C reaches it, such as {@code wr.rdma.rkey}
 * @param marks its unusual attributes, and those of the struct that it lies in
 * @param inConst whether it lies in a nested struct that is {@code const}
 */
public record Member(String path, CType type, boolean bitfield, Origin origin, Set<String> marks, boolean inConst) {

    /** The members to bind. Of the system's structs, those that start with an underscore are private. */
    public static List<Member> of(Aggregate aggregate, boolean own) {
        List<Member> members = new ArrayList<>();
        collect(aggregate, "", own, false, members);
        return members;
    }

    private static void collect(
            Aggregate aggregate, String prefix, boolean own, boolean inConst, List<Member> members) {
        Set<String> shared = aggregate.attributes().unusual();
        // C has no atomic access to one member of an atomic struct.
        shared.remove(Attributes.ATOMIC);
        for (Aggregate.Field field : aggregate.fields()) {
            if (!own && field.name().startsWith("_")) {
                continue;
            }
            if (field.type().resolved() instanceof Aggregate inner
                    && inner.spelling().isEmpty()) {
                String path = field.name().isEmpty() ? prefix : prefix + field.name() + ".";
                collect(inner, path, own, inConst || field.type().isConst(), members);
            } else if (!field.name().isEmpty()) {
                Set<String> marks = new TreeSet<>(shared);
                marks.addAll(field.marks());
                members.add(new Member(
                        prefix + field.name(), field.type(), field.bitfield(), field.origin(), marks, inConst));
            }
        }
    }

    /** The name of a struct's method {@code owned}, which a member may have taken. */
    public static String ownedMethod(CType freed) {
        return freed instanceof Aggregate struct
                        && of(struct, true).stream()
                                .anyMatch(member -> member.name().equals("owned"))
                ? "_owned"
                : "owned";
    }

    public String name() {
        return path.replace('.', '_');
    }
}
