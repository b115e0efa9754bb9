package dev.nativeports.bind.api;

import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Origin;
import java.util.ArrayList;
import java.util.List;

/**
 * A member of a struct or union. The members of a nested struct that has no type name count as the outer one's.
 *
 * @param path how C reaches it, such as {@code wr.rdma.rkey}
 */
public record Member(String path, CType type, boolean bitfield, Origin origin) {

    /** The members to bind. Of the system's structs, those that start with an underscore are private. */
    public static List<Member> of(Aggregate aggregate, boolean own) {
        List<Member> members = new ArrayList<>();
        collect(aggregate, "", own, members);
        return members;
    }

    private static void collect(Aggregate aggregate, String prefix, boolean own, List<Member> members) {
        for (Aggregate.Field field : aggregate.fields()) {
            if (!own && field.name().startsWith("_")) {
                continue;
            }
            if (field.type().resolved() instanceof Aggregate inner
                    && inner.spelling().isEmpty()) {
                collect(inner, field.name().isEmpty() ? prefix : prefix + field.name() + ".", own, members);
            } else if (!field.name().isEmpty()) {
                members.add(new Member(prefix + field.name(), field.type(), field.bitfield(), field.origin()));
            }
        }
    }

    public String name() {
        return path.replace('.', '_');
    }
}
