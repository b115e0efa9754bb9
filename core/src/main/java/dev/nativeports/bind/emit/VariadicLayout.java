package dev.nativeports.bind.emit;

import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.platform.Triplet;
import java.util.ArrayList;
import java.util.List;
import nativeports.runtime.internal.calls.VariadicWords;

/**
 * How many argument registers a variadic function has left after its fixed parameters. Only two conventions pass
 * variable reals apart from integers; in the other 64-bit ones every variable argument is simply the next word.
 */
record VariadicLayout(int integers, int reals) {
    private static final int REAL_REGISTERS = 8;
    private static final int LARGEST_IN_REGISTERS = 16;

    static VariadicLayout of(WriterContext context, CType resultType, JavaType result, List<JavaType> fixed) {
        Triplet triplet = context.triplet();
        if (context.types().address() != AbiValue.INT64) {
            throw new UnbindableException("it is variadic, which is supported on 64-bit targets only");
        }
        boolean x64 = triplet.architecture().equals("x64") && !triplet.isWindows();
        boolean arm64 = triplet.architecture().equals("arm64") && !triplet.isWindows() && !triplet.isMac();
        if (!x64 && !arm64) {
            if (triplet.isWindows()
                    || triplet.isMac()
                    || List.of("ppc64le", "riscv64", "loongarch64").contains(triplet.architecture())) {
                return new VariadicLayout(0, 0);
            }
            throw new UnbindableException("it is variadic, which is not supported on " + triplet.architecture());
        }
        // On x64 the address for a large struct takes a register. That for a small one may, which only the compiler
        // knows.
        boolean hidden = x64 && result.isValue();
        boolean large = resultType.resolved() instanceof Aggregate struct
                && context.analysis()
                        .measurements()
                        .size(struct)
                        .filter(size -> size.bytes() > LARGEST_IN_REGISTERS)
                        .isPresent();
        if ((hidden && !large)
                || fixed.stream().anyMatch(type -> type.isValue() || type.abi() == AbiValue.LONG_DOUBLE)) {
            throw new UnbindableException("it is variadic and also passes a struct or a long double by value");
        }
        int reals = (int) fixed.stream().filter(type -> type.abi().isReal()).count();
        return new VariadicLayout(
                Math.max(0, (x64 ? 6 : 8) - (hidden ? 1 : 0) - (fixed.size() - reals)),
                Math.max(0, REAL_REGISTERS - reals));
    }

    /** The C arguments that pass every word of the array. */
    List<String> arguments(String words) {
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i < integers + reals + VariadicWords.MAX; i++) {
            String word = words + "[" + i + "]";
            arguments.add(i >= integers && i < integers + reals ? "nativeports_real(" + word + ")" : word);
        }
        return arguments;
    }
}
