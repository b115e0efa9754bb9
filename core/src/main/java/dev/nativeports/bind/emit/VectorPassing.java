package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.api.Measurements;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.platform.Triplet;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The processor features with which a call must be compiled. On x86 a vector of 32 or 64 bytes travels in a register if the
 * function was compiled for AVX, and otherwise in memory.
 */
final class VectorPassing {
    private static final int AVX_BYTES = 32;
    private static final int AVX512_BYTES = 64;
    private static final Pattern STATES_AVX = Pattern.compile("avx|arch=|fma|f16c|xop");
    private static final Pattern INTRINSIC = Pattern.compile("__m(256|512).*");

    private final InterfaceAnalysis analysis;
    private final boolean x86;

    VectorPassing(InterfaceAnalysis analysis, Triplet triplet) {
        this.analysis = analysis;
        this.x86 = List.of("x64", "x86").contains(triplet.architecture());
    }

    /** The attribute for a C function that calls this, or no text. */
    String attribute(Api.Callable callable) {
        boolean macro = callable.route() == Api.Route.MACRO || callable.route() == Api.Route.INITIALIZER;
        Set<String> targets = new LinkedHashSet<>();
        for (String name : macro ? callable.uses().words() : Set.of(callable.target())) {
            Declaration callee = analysis.scope().unit().declarations().get(name);
            if (callee != null && callee.type().resolved() instanceof CType.Function function) {
                boolean here = callee.defined() && callable.route() != Api.Route.DIRECT;
                targets.addAll(needed(callee, function, here));
            }
        }
        targets.remove("default");
        return targets.isEmpty() ? "" : "__attribute__((__target__(\"" + String.join(",", targets) + "\"))) ";
    }

    /** A type cannot say what the function behind it was compiled for. */
    void requireNone(CType.Function type) {
        if (widest(type) > 0) {
            throw new UnbindableException("it passes a vector of " + widest(type)
                    + " bytes, and a function pointer does not say whether in a register");
        }
    }

    /** With {@code here}, the function is compiled together with its caller. */
    private List<String> needed(Declaration callee, CType.Function type, boolean here) {
        List<String> targets = new ArrayList<>(callee.attributes().texts("target"));
        int bytes = widest(type);
        if (bytes == 0) {
            return here && callee.attributes().has("always_inline") ? targets : List.of();
        }
        String flag = bytes == AVX_BYTES ? "avx" : "avx512f";
        if (here
                || analysis.scope().unit().macros().containsKey(bytes == AVX_BYTES ? "__AVX__" : "__AVX512F__")
                || analysis.compilation().flags().contains("-mno-" + flag)) {
            return targets;
        }
        boolean stated = targets.stream().anyMatch(STATES_AVX.asPredicate());
        boolean implied = !stated && values(type).anyMatch(VectorPassing::isIntrinsic);
        boolean sameCompiler = analysis.compilation().builtHere();
        String problem = "it passes a vector of " + bytes + " bytes, and ";
        String fix = ": add -m" + flag + " or -mno-" + flag + " to the library's compile flags, as it was built";
        if (!stated && !implied && !sameCompiler) {
            throw new UnbindableException(problem + "nothing says whether in a register" + fix);
        } else if (!analysis.compilation().isGcc() && (implied || !sameCompiler)) {
            // Clang goes by its command line alone, and GCC by the function's attribute too.
            throw new UnbindableException(problem + "compilers disagree on whether in a register" + fix);
        }
        if (implied) {
            targets.add(flag);
        }
        return targets;
    }

    private static boolean isIntrinsic(CType type) {
        return type.typedefs().stream()
                .anyMatch(typedef -> INTRINSIC.matcher(typedef.name()).matches());
    }

    private static Stream<CType> values(CType.Function type) {
        return Stream.concat(
                Stream.of(type.result()),
                type.parameters().stream().map(each -> each.type().decayed()));
    }

    /** The size of the widest value that only AVX has a register for, or 0. */
    private int widest(CType.Function type) {
        return x86 ? values(type).mapToInt(this::registerBytes).max().orElse(0) : 0;
    }

    private int registerBytes(CType type) {
        CType plain = type.resolved();
        if (!(plain instanceof Aggregate || plain instanceof CType.Special)) {
            return 0;
        }
        int bytes = bytes(plain, 0);
        return (bytes == AVX_BYTES || bytes == AVX512_BYTES) && isVector(plain, bytes) ? bytes : 0;
    }

    /** A struct that one vector fills is passed as that vector is. */
    private boolean isVector(CType type, int bytes) {
        CType plain = type.innermost().resolved();
        return plain instanceof Aggregate aggregate
                ? aggregate.fields().stream().anyMatch(field -> isVector(field.type(), bytes))
                : plain instanceof CType.Special special && special.vector() && bytes(special, bytes) == bytes;
    }

    private int bytes(CType type, int unknown) {
        return analysis.measurements().size(type).map(Measurements.Size::bytes).orElse(unknown);
    }
}
