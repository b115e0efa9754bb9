package dev.nativeports.derive;

import org.jspecify.annotations.Nullable;

/** The template of a derived port's usage page, with an example that {@code test-port} can run. */
final class UsageTemplate {
    private UsageTemplate() {}

    /** For a port with no class for C. */
    static String ofCpp() {
        return """
                ## Example

                ```java
                import {{packageName}}.cpp.*;

                public class Example {
                    public static void main(String[] args) throws Exception {
                        System.out.println("Loaded " + Class.forName(Functions.class.getName()).getName());
                    }
                }
                ```
                """;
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
