package dev.nativeports.bind.cpp.read;

import dev.nativeports.bind.cpp.model.CppType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Corrects clang's spelling of an explicit specialisation or instantiation. That has the arguments as the header wrote them, which
 * may mean nothing outside its namespace.
 */
final class Spellings {
    /** By a spelling that was corrected, clang's. */
    private final Map<String, String> originals = new HashMap<>();

    /** The parts have been corrected already. */
    String correct(String spelling, List<CppType> parts, boolean isInstance) {
        String corrected = spelling;
        for (CppType part : parts.stream()
                .filter(each -> originals.containsKey(each.spelling()))
                .sorted(Comparator.comparing(each -> -each.spelling().length()))
                .toList()) {
            corrected = corrected.replace(originals.get(part.spelling()), part.spelling());
        }
        if (isInstance) {
            corrected = withArguments(corrected, parts);
        }
        if (!corrected.equals(spelling)) {
            originals.put(corrected, spelling);
        }
        return corrected;
    }

    private static String withArguments(String spelling, List<CppType> parts) {
        List<String> written = TemplateTrials.split(spelling).orElse(List.of(spelling));
        List<String> words = new ArrayList<>(written);
        for (int i = 1; i < words.size() && i <= parts.size(); i++) {
            CppType part = parts.get(i - 1);
            if (!part.equals(CppType.VALUE) && !words.get(i).contains(part.spelling())) {
                String constant = part.isConst() ? "const" : "";
                words.set(
                        i,
                        (part.is(CppType.Kind.POINTER) ? part.spelling() + constant : constant + " " + part.spelling())
                                .strip());
            }
        }
        return words.equals(written)
                ? spelling
                : words.get(0) + "<" + String.join(", ", words.subList(1, words.size())) + ">";
    }
}
