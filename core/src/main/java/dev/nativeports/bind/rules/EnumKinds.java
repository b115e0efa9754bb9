package dev.nativeports.bind.rules;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Enumeration;
import dev.nativeports.format.c.Origin;
import dev.nativeports.format.c.TranslationUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the named enums whose constants a port has, and tells sets of flags from the others. */
public final class EnumKinds {
    private static final Pattern NAMED_FLAGS = Pattern.compile("(?i).*(flag|mask|bits).*");

    private EnumKinds() {}

    /** {@code values} are those of its constants that are bound, in their order, and then of the macros that rename one. */
    public record Named(String name, Enumeration type, Origin origin, Map<String, Long> values) {
        /** Whether each value is an {@code int}, signed or not. */
        public boolean isNarrow() {
            return values.values().stream().allMatch(value -> value >= Integer.MIN_VALUE && value <= 0xFFFFFFFFL);
        }
    }

    /** By the enum, the name of its first typedef or else its tag, whoever has its constants. */
    public static Map<Enumeration, String> names(TranslationUnit unit) {
        Map<Enumeration, String> names = new HashMap<>();
        for (CType.Named typedef : unit.typedefs().values()) {
            if (typedef.resolved() instanceof Enumeration type
                    && names.getOrDefault(type, "_").startsWith("_")) {
                names.put(type, typedef.name());
            }
        }
        unit.tags().forEach((tag, type) -> {
            if (type instanceof Enumeration enumeration) {
                names.putIfAbsent(enumeration, tag);
            }
        });
        return names;
    }

    public static List<Named> of(InterfaceAnalysis analysis) {
        Map<Enumeration, String> names = names(analysis.scope().unit());
        List<Named> found = new ArrayList<>();
        Map<String, List<String>> renaming = analysis.api().constants().values().stream()
                .filter(constant -> !constant.expression().equals(constant.name()))
                .collect(Collectors.groupingBy(
                        Api.Constant::expression, Collectors.mapping(Api.Constant::name, Collectors.toList())));
        for (Enumeration type : analysis.scope().unit().enums()) {
            Map<String, Long> values = new LinkedHashMap<>();
            type.constants().stream()
                    .map(Enumeration.Constant::name)
                    .filter(name -> analysis.named().own(name).isPresent())
                    .forEach(name -> values.put(name, analysis.measurements().wideValue(name)));
            List.copyOf(values.keySet())
                    .forEach(constant -> renaming.getOrDefault(constant, List.of())
                            .forEach(macro -> values.putIfAbsent(
                                    macro, analysis.measurements().wideValue(macro))));
            String name = names.get(type);
            if (name != null && !values.isEmpty()) {
                found.add(new Named(name, type, type.origin(), values));
            }
        }
        return found;
    }

    public static boolean isFlags(Named named) {
        return isFlags(
                named.name(), named.type().isWrittenAsFlags(), named.values().values());
    }

    /** One that counts up from 0 is no set of flags, unless it is written as one. */
    public static boolean isFlags(String name, boolean isWrittenAsFlags, Collection<Long> constants) {
        // A last constant that only makes the enum 32 bits wide says nothing.
        List<Long> values = constants.stream()
                .map(value -> value & 0xFFFFFFFFL)
                .filter(value -> value != Integer.MAX_VALUE && value != 0xFFFFFFFFL)
                .distinct()
                .sorted()
                .toList();
        long first = values.isEmpty() ? 0 : values.get(0);
        boolean counts = values.isEmpty() || values.get(values.size() - 1) - first == values.size() - 1;
        if (isWrittenAsFlags || (counts && first == 0)) {
            return isWrittenAsFlags;
        } else if (NAMED_FLAGS.matcher(name).matches()) {
            return true;
        }
        List<Long> bits =
                values.stream().filter(value -> Long.bitCount(value) == 1).toList();
        List<Long> others =
                values.stream().filter(value -> Long.bitCount(value) > 1).toList();
        long all = bits.stream().reduce(0L, (some, bit) -> some | bit);
        // 0, 1, 2, 3, 4, 6 has more bits than other values, and is a list with a gap.
        boolean dense = values.get(values.size() - 1) - first < 2L * values.size() - 1
                && !others.isEmpty()
                && !others.equals(List.of(all));
        boolean combined = others.stream().allMatch(value -> (value & ~all) == 0) || bits.size() >= 3 * others.size();
        boolean negative = constants.stream().anyMatch(value -> value < -1 && value != Integer.MIN_VALUE);
        return bits.size() > others.size() && combined && !dense && !negative && !(counts && values.size() > 2);
    }
}
