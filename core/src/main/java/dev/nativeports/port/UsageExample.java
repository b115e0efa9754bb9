package dev.nativeports.port;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The example of a usage page.
 *
 * @param line where its fence opens
 */
public record UsageExample(boolean java, int line, String code) {

    /** The first Java block, or the first C++ block for a port with no bindings. */
    public static Optional<UsageExample> first(String page, boolean java) {
        List<String> lines = page.lines().toList();
        int fence = lines.stream().map(String::strip).toList().indexOf(java ? "```java" : "```cpp");
        String code = lines.stream()
                .skip(fence + 1L)
                .takeWhile(text -> !text.strip().equals("```"))
                .collect(Collectors.joining("\n", "", "\n"));
        return fence < 0 ? Optional.empty() : Optional.of(new UsageExample(java, fence + 1, code));
    }
}
