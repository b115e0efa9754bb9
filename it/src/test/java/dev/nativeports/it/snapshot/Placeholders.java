package dev.nativeports.it.snapshot;

import dev.nativeports.it.harness.Checkout;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Replaces whatever differs between two runs or two machines. */
record Placeholders(Path project, Path cache) {
    private static final Pattern PLACES = Pattern.compile("(?<=places tried: )[^\\n\\\\]*");

    /** The rows of {@code doctor} that tell what this machine has. */
    private static final String TOOLS =
            "(?m)^(\\[INFO]   (?:java|C|C\\+\\+|cmake|make|meson|ninja|git|micromamba|mamba|conda|pixi|for conda|apt-get)  +).*";

    String apply(String text) {
        String filtered = text.replace(cache.toString(), "[CACHE]")
                .replace(project.toString(), "[PROJECT]")
                .replace(Checkout.LOCAL_REPOSITORY.toString(), "[M2]")
                .replaceAll(Pattern.quote(Checkout.ROOT + "/it/target/repositories/m2-") + "\\d+", "[M2]")
                .replace(Checkout.JAVA_HOME.toString(), "[JDK]")
                .replace(Checkout.PLUGIN_VERSION, "[VERSION]")
                .replaceAll("(?<=127[.]0[.]0[.]1:)\\d+", "[PORT]")
                .replaceAll("(?<=\\[CACHE]/tmp/)[\\w.-]+", "[STAGE]")
                .replaceAll("\\b[0-9a-f]{12,}(-[0-9a-f]{8})?\\b", "[HASH]")
                .replaceAll(" +\\d+([.]\\d+)? (bytes|[kKMG]?i?B)\\b", " [SIZE]")
                .replaceAll("\\b\\d+([.]\\d+)? m?s\\b", "[TIME]")
                .replaceAll("\\b(GLIBC|GLIBCXX|CXXABI|GCC)_\\d+[.]\\d[\\d.]*", "$1_[N]")
                .replaceAll("\\b\\d+ places\\b", "[N] places")
                .replaceAll("(?<=compiler: ).*?(?= -> )", "[COMPILER]")
                .replaceAll("(?<=\\b(CC|CXX)=)/\\S+", "[COMPILER]")
                .replaceAll("/\\S+/make -j\\d+", "[MAKE] -j[N]")
                .replaceAll(TOOLS, "$1[TOOL]");
        return PLACES.matcher(filtered).replaceAll(list -> Matcher.quoteReplacement(places(list.group())));
    }

    /** The test's own places stay, in their order among the machine's. */
    private static String places(String list) {
        return Stream.of(list.split(", ", -1))
                .map(place -> place.startsWith("/") ? "[MACHINE]" : place)
                .distinct()
                .collect(Collectors.joining(", "));
    }
}
