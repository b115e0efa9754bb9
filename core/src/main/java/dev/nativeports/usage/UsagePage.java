package dev.nativeports.usage;

import dev.nativeports.format.ShellWords;
import dev.nativeports.format.template.Template;
import dev.nativeports.library.DisabledPort;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.PortVariables;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.toolchain.CompileFlags;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A port's Markdown page: the facts of the install, then the port's template, then how to run and to link. */
record UsagePage(InstalledPort installed, NativeNames names, JavaNames java, Path outputDir) {
    private static final Template DEFAULT_JAVA = new Template("the default example", """
            ## Example

            The C names are kept. `import static {{className}}.*;` brings in the functions, types and constants.

            ```java
            import {{className}};

            public class Example {
                public static void main(String[] args) throws Exception {
                    // The first use of the class loads the library.
                    System.out.println("Loaded " + Class.forName({{simpleClassName}}.class.getName()));
                }
            }
            ```
            """);

    private static final Template DEFAULT_JAVA_OF_CPP = new Template("the default example", """
            ## Example

            The C++ names are kept. Classes are in `{{packageName}}.cpp` and below, and each package's `Functions` has the rest.

            ```java
            import {{packageName}}.cpp.Functions;

            public class Example {
                public static void main(String[] args) throws Exception {
                    // The first use of the class loads the library.
                    System.out.println("Loaded " + Class.forName(Functions.class.getName()));
                }
            }
            ```
            """);

    private static final Template DEFAULT_CPP = new Template("the default example", """
            ## Example

            This port has no Java bindings.

            ```cpp
            #include <{{header}}>

            int main() {}
            ```
            """);

    static Set<String> variableNames(Collection<String> dependencies) {
        Set<String> names = new TreeSet<>(PortVariables.names(dependencies));
        names.addAll(List.of("prefix", "header", "packageName", "className", "simpleClassName"));
        return names;
    }

    static String disabled(DisabledPort missing) {
        Port port = missing.port();
        return """
                # %s

                %s

                This optional port is disabled on %s: %s

                `src/main/java-%s` and `src/test/java-%s` are not compiled, and CMake's `find_package` does not find it.
                """.formatted(
                        port.name(),
                        Markdown.text(port.about().description()),
                        Markdown.text(port.triplet().name()),
                        Markdown.text(missing.reason()),
                        port.name(),
                        port.name());
    }

    String render(Optional<Template> template) {
        BindingsSpec bindings = installed.need().portfile().bindings();
        boolean bound = bindings != null;
        List<String> parts = new ArrayList<>(
                List.of("# " + installed.name(), Markdown.text(port().about().description()), facts()));
        template.ifPresent(own -> parts.add(fill(own)));
        String fence = bound ? "```java" : "```cpp";
        if (template.stream()
                .flatMap(own -> own.text().lines())
                .noneMatch(line -> line.strip().equals(fence))) {
            parts.add(fill(bindings == null ? DEFAULT_CPP : bindings.bindsC() ? DEFAULT_JAVA : DEFAULT_JAVA_OF_CPP));
        }
        if (bound) {
            parts.add("""
                    ## Running

                    JDK 24 and later warn when a program loads native code unasked. Start it with
                    `java --enable-native-access=ALL-UNNAMED`, or put `Enable-Native-Access: ALL-UNNAMED` in the
                    manifest of its executable jar.

                    `%2$s.NativePorts.isAvailable("%1$s")` tells whether the library can be loaded, with no
                    exception. `-Dnativeports.%3$s.libraryPath=FOLDER` loads another copy.
                    """.formatted(installed.name(), java.prefix(), java.key(installed.name())));
        }
        parts.add(nativeBuilds());
        parts.add(lackingFeatures());
        return parts.stream()
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n", "", "\n"));
    }

    private String fill(Template template) {
        Map<String, String> values = new TreeMap<>(PortVariables.of(installed));
        values.put("prefix", installed.library().prefix().toString());
        values.put("header", installed.need().portfile().probe().header());
        values.putAll(java.variables(installed.name()));
        return template.render(values, Markdown::inContext);
    }

    private String facts() {
        Library library = installed.library();
        Port.About about = port().about();
        Portfile portfile = installed.need().portfile();
        String terms = portfile.redistributable() ? "" : "; its binaries may not be redistributed";
        Map<String, String> rows = new LinkedHashMap<>();
        rows.put("Version", Markdown.text(Objects.requireNonNullElse(library.version(), "unknown")));
        rows.put("Origin", installed.origin().id() + ", in " + Markdown.code(library.prefix()));
        rows.put("Licence", Markdown.text(Objects.requireNonNullElse(about.license(), "not stated")) + terms);
        rows.put("Homepage", Markdown.text(Objects.requireNonNullElse(about.homepage(), "")));
        rows.put(
                "Platform",
                Markdown.text(port().triplet().name()) + ", "
                        + library.linkage().id() + " linkage");
        rows.put("Features", spans(port().features().stream().filter(name -> !name.equals("core"))));
        rows.put(
                "Depends on",
                installed.dependencies().stream()
                        .map(other -> "[" + other.name() + "](" + other.name() + ".md)")
                        .collect(Collectors.joining(", ")));
        BindingsSpec bindings = portfile.bindings();
        rows.put(
                "Java class",
                bindings != null && bindings.bindsC() ? Markdown.code(java.className(installed.name())) : "");
        rows.put(
                "Java package for C++",
                bindings != null && bindings.bindsCpp()
                        ? Markdown.code(java.packageName(installed.name()) + ".cpp")
                        : "");
        rows.put("Headers", spans(library.includeDirs().stream()));
        rows.put("Libraries", spans(library.libraries().stream().map(LibraryFile::link)));
        rows.put("Tools", spans(library.tools().stream().map(tool -> tool.command(outputDir))));
        rows.put("Definitions", spans(library.definitions().stream()));
        rows.put(
                "Compiler flags",
                spans(library.compileFlags().stream()
                        .map(flag -> CompileFlags.parted(flag).collect(Collectors.joining(" ")))));
        rows.put("Facts", spans(new TreeMap<>(library.facts()).entrySet().stream()));
        rows.put("Has", capabilities(true));
        rows.put("Lacks", capabilities(false));
        StringBuilder table = new StringBuilder("| | |\n|---|---|\n");
        rows.forEach((label, value) -> table.append(value.isEmpty() ? "" : "| " + label + " | " + value + " |\n"));
        return table.toString();
    }

    private String capabilities(boolean present) {
        return spans(installed.library().capabilities().entrySet().stream()
                .filter(entry -> entry.getValue() == present)
                .map(Map.Entry::getKey)
                .sorted());
    }

    private static String spans(Stream<?> values) {
        return values.map(Markdown::code).collect(Collectors.joining(", "));
    }

    private String nativeBuilds() {
        return """
                ## CMake

                ```sh
                cmake -S . -B build -DCMAKE_PROJECT_INCLUDE=%s
                ```

                ```cmake
                find_package(%s REQUIRED)
                target_link_libraries(app PRIVATE %s)
                ```

                ## pkg-config

                ```sh
                PKG_CONFIG_PATH=%s pkg-config --cflags --libs %s
                ```
                """.formatted(
                ShellWords.quote(outputDir.resolve("cmake/nativeports.cmake").toString()),
                names.packages().get(0),
                names.targets().keySet().iterator().next(),
                ShellWords.quote(outputDir.resolve("pkgconfig").toString()),
                installed.name());
    }

    private String lackingFeatures() {
        Map<String, String> lacking = port().about().unsupportedFeatures();
        if (lacking.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder(
                "## Features that " + Markdown.text(port().triplet().name()) + " lacks\n\n");
        text.append("Asking for one is an error.\n\n| Feature | Needs |\n|---|---|\n");
        new TreeMap<>(lacking)
                .forEach((feature, supports) ->
                        text.append("| " + Markdown.code(feature) + " | " + Markdown.code(supports) + " |\n"));
        return text.toString();
    }

    private Port port() {
        return installed.need().port();
    }
}
