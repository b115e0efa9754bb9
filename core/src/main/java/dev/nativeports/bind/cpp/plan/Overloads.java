package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.Argument;
import dev.nativeports.bind.cpp.map.Form;
import dev.nativeports.bind.cpp.map.Form.Style;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Chooses the mixes of its parameters' Java types that a function gets overloads for. A mix has the place of each form. */
final class Overloads {
    private static final int MOST_MIXES = 27;

    private static final Set<Style> APART = EnumSet.of(Style.OTHER, Style.INNER_BYTES);

    private Overloads() {}

    static List<Integer> usual(List<Argument> arguments) {
        return arguments.stream().map(argument -> 0).toList();
    }

    /** Every mix of text and bytes if they are few. Pointers and converted objects come all together. */
    static List<List<Integer>> of(List<Argument> arguments, boolean withBytes) {
        List<List<Integer>> mixes = new ArrayList<>(List.of(List.of()));
        for (Argument argument : arguments) {
            List<List<Integer>> longer = new ArrayList<>();
            for (List<Integer> mix : mixes) {
                IntStream.range(0, argument.forms().size())
                        .filter(place ->
                                !APART.contains(argument.forms().get(place).style()))
                        .filter(place ->
                                withBytes || argument.forms().get(place).style() != Style.BYTES)
                        .forEach(place -> longer.add(plus(mix, place)));
            }
            mixes = longer;
            if (mixes.size() > MOST_MIXES) {
                mixes = new ArrayList<>(Arrays.stream(Style.values())
                        .filter(style -> !APART.contains(style))
                        .map(style -> with(arguments, usual(arguments), style))
                        .toList());
                break;
            }
        }
        List.copyOf(mixes).stream()
                .map(mix -> with(arguments, mix, Style.OTHER))
                .forEach(mixes::add);
        return mixes.stream()
                .distinct()
                .filter(mix ->
                        withBytes || forms(arguments, mix).stream().noneMatch(form -> form.style() == Style.BYTES))
                .toList();
    }

    /** The same mix with bytes in its containers of text. */
    static List<Integer> withInnerBytes(List<Argument> arguments, List<Integer> mix) {
        return with(arguments, mix, Style.INNER_BYTES);
    }

    static List<Form> forms(List<Argument> arguments, List<Integer> mix) {
        return IntStream.range(0, mix.size())
                .mapToObj(i -> arguments.get(i).forms().get(mix.get(i)))
                .toList();
    }

    /** The mix with these types, or an empty list if some parameter lacks its own. */
    static List<List<Integer>> having(List<Argument> arguments, List<String> types) {
        List<Integer> mix = IntStream.range(0, arguments.size())
                .mapToObj(i -> arguments.get(i).forms().stream()
                        .map(Form::type)
                        .toList()
                        .indexOf(types.get(i)))
                .toList();
        return mix.contains(-1) ? List.of() : List.of(mix);
    }

    private static List<Integer> with(List<Argument> arguments, List<Integer> mix, Style style) {
        return IntStream.range(0, mix.size())
                .mapToObj(i -> {
                    int place = arguments.get(i).forms().stream()
                            .map(Form::style)
                            .toList()
                            .indexOf(style);
                    return place < 0 ? mix.get(i) : Integer.valueOf(place);
                })
                .toList();
    }

    private static List<Integer> plus(List<Integer> mix, int place) {
        List<Integer> longer = new ArrayList<>(mix);
        longer.add(place);
        return longer;
    }
}
