package dev.nativeports.format.c;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A struct or union. It can be used before it is defined, so it is filled in as the parser goes. */
public final class Aggregate implements CType {
    private final String keyword;
    private final String tag;
    private final List<CType.Named> names = new ArrayList<>();
    private final Attributes attributes = new Attributes();
    private Origin origin;
    private @Nullable List<Field> fields;

    /** A member, whose name is empty for an anonymous struct or union. {@code marks} are its unusual attributes. */
    public record Field(String name, CType type, boolean bitfield, Origin origin, Set<String> marks) {}

    Aggregate(String keyword, String tag, Origin origin) {
        this.keyword = keyword;
        this.tag = tag;
        this.origin = origin;
    }

    void define(List<Field> members, Origin place) {
        fields = List.copyOf(members);
        origin = place;
    }

    void addName(CType.Named typedef) {
        names.add(typedef);
    }

    /** Empty when it has none. */
    public String tag() {
        return tag;
    }

    /** Every typedef that means this type, in the order of declaration. */
    public List<CType.Named> names() {
        return names;
    }

    /** Its own, and those of its typedefs that concern it. */
    public Attributes attributes() {
        return attributes;
    }

    public Origin origin() {
        return origin;
    }

    public boolean isComplete() {
        return fields != null;
    }

    public List<Field> fields() {
        return fields == null ? List.of() : fields;
    }

    /** How C code can name it, if it can. */
    public Optional<String> spelling() {
        return tag.isEmpty() ? names.stream().map(CType.Named::name).findFirst() : Optional.of(keyword + " " + tag);
    }
}
