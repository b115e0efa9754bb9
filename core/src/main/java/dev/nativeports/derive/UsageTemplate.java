package dev.nativeports.derive;

import dev.nativeports.derive.headers.TrialCompiler;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The template of a derived port's usage page, with an example that {@code test-port} can run. */
final class UsageTemplate {
    private UsageTemplate() {}

    static String inCxx(List<String> headers) {
        return "## Example\n\n```cpp\n" + TrialCompiler.includes(headers) + "\nint main() {}\n```\n";
    }

    /** @param versionCall an expression that asks the library for its version */
    static String inJava(@Nullable String versionCall) {
        return """
                ## Example

                ```java
                import static {{className}}.*;

                public class Example {
                    public static void main(String[] args) throws Exception {
                        %s
                    }
                }
                ```
                """.formatted(
                        versionCall != null
                                ? "System.out.println(" + versionCall + ");"
                                : "System.out.println(\"Loaded \" + Class.forName(\"{{className}}\").getName());");
    }
}
