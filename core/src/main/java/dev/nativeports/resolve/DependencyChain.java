package dev.nativeports.resolve;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way from the project to a port. Chains share their beginnings, so a deep graph takes linear space. */
final class DependencyChain extends AbstractList<String> {
    static final DependencyChain PROJECT = new DependencyChain(null, "project");

    private static final int SHOWN = 24;

    private final @Nullable DependencyChain before;
    private final String last;
    private final int size;

    private DependencyChain(@Nullable DependencyChain before, String last) {
        this.before = before;
        this.last = last;
        this.size = before == null ? 1 : before.size + 1;
    }

    /** Names with arrows between them. The middle of a very long row is left out. */
    static String arrows(List<String> names) {
        List<String> shown = new ArrayList<>(names);
        if (shown.size() > SHOWN) {
            List<String> middle = shown.subList(SHOWN / 2, shown.size() - SHOWN / 2);
            String gap = "(" + middle.size() + " more)";
            middle.clear();
            middle.add(gap);
        }
        return String.join(" → ", shown);
    }

    DependencyChain then(String name) {
        return new DependencyChain(this, name);
    }

    /** The line of an error that says how it came to this. */
    String evidence() {
        return "needed by " + arrows(this);
    }

    @Override
    public String get(int index) {
        return names()[index];
    }

    @Override
    public Iterator<String> iterator() {
        return Arrays.asList(names()).iterator();
    }

    @Override
    public int size() {
        return size;
    }

    private String[] names() {
        String[] names = new String[size];
        for (DependencyChain link = this; link != null; link = link.before) {
            names[link.size - 1] = link.last;
        }
        return names;
    }
}
