package dev.nativeports.bind.cpp.plan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Java class, enum or interface to be written.
 *
 * @param heading from its kind up to, but without, its interfaces
 */
public record JavaType(String name, @Nullable String outer, String javadoc, String heading, List<Member> members) {
    JavaType(String name, @Nullable String outer, String javadoc, String heading) {
        this(name, outer, javadoc, heading, new ArrayList<>());
    }

    public String simpleName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
