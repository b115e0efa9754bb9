package dev.nativeports.bind.api;

import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.Attributes;
import dev.nativeports.format.c.CType;
import dev.nativeports.platform.Triplet;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Which attributes of a call or a place in memory only compiled C can honour, on one target. */
public final class UnusualAttributes {
    /** Only on 32-bit x86 do they differ from the usual convention. */
    private static final Set<String> X86_CONVENTIONS = Set.of("stdcall", "fastcall", "thiscall", "regparm");

    private static final String TRANSPARENT = "transparent_union";

    private final Set<String> usual = new HashSet<>();

    UnusualAttributes(Triplet triplet) {
        usual.add(triplet.isWindows() ? "ms_abi" : "sysv_abi");
        if (!triplet.architecture().equals("x86")) {
            usual.addAll(X86_CONVENTIONS);
        }
    }

    /** Those of a function type, and of the numbers that it passes. A struct is passed by compiled C anyway. */
    public Set<String> ofCall(CType.Function function) {
        Set<String> marks = new TreeSet<>(function.marks());
        Stream.concat(
                        Stream.of(function.result()),
                        function.parameters().stream().map(CType.Parameter::type))
                .filter(type -> !(type.decayed().resolved() instanceof CType.Pointer))
                .filter(type -> !(type.resolved() instanceof Aggregate))
                .forEach(type -> marks.addAll(type.typedefMarks()));
        return onTarget(marks);
    }

    /** Those of a function that is called by its address. Any other is called by compiled C anyway. */
    public Set<String> ofCall(Api.Callable callable) {
        if (callable.route() != Api.Route.DIRECT && callable.route() != Api.Route.LATE) {
            return Set.of();
        }
        Set<String> marks = onTarget(callable.attributes().unusual());
        // It is about what a result points to.
        marks.remove(Attributes.ATOMIC);
        marks.addAll(ofCall(callable.type()));
        return marks;
    }

    /** Those of a member or a variable, which has {@code own}, and of its elements if it is an array. */
    public Set<String> ofPlace(CType type, Set<String> own) {
        Set<String> marks = new TreeSet<>(own);
        marks.addAll(type.typedefMarks());
        marks.addAll(type.innermost().typedefMarks());
        marks.remove(TRANSPARENT);
        return onTarget(marks);
    }

    private Set<String> onTarget(Collection<String> marks) {
        Set<String> left = new TreeSet<>(marks);
        left.removeAll(usual);
        return left;
    }
}
