package dev.nativeports.maven;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Maven merges a module's list with its parent's by position: the first item takes what it lacks from the parent's first,
 * and the parent's further items are dropped. This refuses the merges that would change a build in silence.
 */
public final class MergeCheck {
    private final DeclaredLists lists;

    public MergeCheck(DeclaredLists lists) {
        this.lists = lists;
    }

    public void run() {
        List<Xpp3Dom> ports = merged("ports");
        for (int i = 1; i < ports.size(); i++) {
            refuseMixedPorts(ports.get(0).getChildren(), ports.get(i).getChildren());
        }
        List<Xpp3Dom> registries = merged("registries");
        for (int i = 1; i < registries.size(); i++) {
            refuseLostClaims(registries.get(0).getChildren(), registries.get(i).getChildren());
        }
    }

    /** The nearest list of that name, and those that are merged into it by position. */
    private List<Xpp3Dom> merged(String name) {
        List<Xpp3Dom> all =
                lists.poms().flatMap(pom -> lists.in(pom, name).stream()).toList();
        long last = all.stream()
                .takeWhile(list -> !DeclaredLists.dropsInherited(list)
                        && list.getAttribute(Xpp3Dom.CHILDREN_COMBINATION_MODE_ATTRIBUTE) == null)
                .count();
        // The attribute that appends is inherited.
        return last < all.size() && !DeclaredLists.dropsInherited(all.get((int) last))
                ? List.of()
                : all.stream().limit(last + 1).toList();
    }

    private void refuseMixedPorts(Xpp3Dom[] own, Xpp3Dom[] inherited) {
        for (int i = 0; i < Math.min(own.length, inherited.length); i++) {
            Xpp3Dom port = own[i];
            Optional<String> name = nameOf(port);
            Optional<String> other = nameOf(inherited[i]);
            List<String> taken = Stream.of(inherited[i].getChildren())
                    .map(Xpp3Dom::getName)
                    .filter(field -> port.getChild(field) == null)
                    .toList();
            if (name.isPresent()
                    && other.isPresent()
                    && !name.equals(other)
                    && !taken.isEmpty()
                    && !DeclaredLists.dropsInherited(port)) {
                throw refusal(
                        "ports",
                        name.get() + " would take <" + String.join(">, <", taken) + "> from the inherited "
                                + other.get());
            }
        }
    }

    private Optional<String> nameOf(Xpp3Dom port) {
        return Stream.of(port.getChild("name"), port.getChild("from"), port)
                .flatMap(Stream::ofNullable)
                .flatMap(element -> Stream.ofNullable(element.getValue()))
                .map(text -> lists.interpolated(text).strip().split("[\\[<>=?\\s]", 2)[0])
                .findFirst();
    }

    private void refuseLostClaims(Xpp3Dom[] own, Xpp3Dom[] inherited) {
        List<String> kept = Stream.of(own).flatMap(this::claims).toList();
        for (int i = 0; i < inherited.length; i++) {
            List<String> lost =
                    claims(inherited[i]).filter(claim -> !kept.contains(claim)).toList();
            if (!lost.isEmpty() && (i >= own.length || own[i].getChild("packages") != null)) {
                throw refusal("registries", "the inherited registry for " + String.join(", ", lost) + " would be lost");
            }
        }
    }

    private Stream<String> claims(Xpp3Dom registry) {
        return Stream.of(registry.getChildren("packages")).flatMap(packages -> lists.items(packages).stream());
    }

    private static PortException refusal(String list, String effect) {
        return new PortException(
                        ErrorKind.INVALID_REQUEST, "Maven merges <" + list + "> with an inherited one, item by item")
                .evidence(effect)
                .hint("to have both lists, write <" + list + " combine.children=\"append\">")
                .hint("to have only the nearer one, write <" + list + " combine.self=\"override\">");
    }
}
