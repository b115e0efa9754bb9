package dev.nativeports.port.portfile;

import dev.nativeports.toolchain.CompileFlags;
import java.util.List;
import java.util.Map;

/** What the strings of a portfile may be. Each source has the rules of its own entries. */
public final class PortfileRules {
    public static final TextRule VERSION = TextRule.matching("v?[0-9].*", "a version that starts with a number");
    public static final TextRule HEADER =
            TextRule.matching("[^/\\\\<>\"\\s][^\\\\<>\"\\n]*", "a header as #include names it");
    public static final TextRule LIBRARY = TextRule.matching(
            "(?!.*[.](so[.0-9]*|a|lib|dll|dylib)$)\\w[\\w.+-]*", "a library's name without -l, folder or suffix");
    public static final TextRule DEFINITION =
            TextRule.matching("[A-Za-z_]\\w*(=.*)?", "NAME or NAME=value, without -D");
    public static final TextRule PROTOTYPE =
            TextRule.matching("(?s).*\\w[\\s*]+\\w+\\s*[(].*[)]\\s*;?", "a C prototype such as int name(int first)");
    /** The characters of a template-id. {@link CppCheck#isTemplateId} also matches its brackets. */
    public static final TextRule TEMPLATE = TextRule.matching(
            "(?!.*(:::|[^:]:[^:]))(::)?[A-Za-z_][\\w:]*( *<[\\w:<>(),*& -]*>(::\\w+)*|::\\w+)",
            "an instance of a template, such as sum<float> or space::Vector<int, 3>, or a class's typedef of one");

    public static final TextRule SKIPPED = TextRule.matching(
            "[\\w*]+|(?=.*(::|<|~|operator))[\\w*:~][\\w*:~<>()\\[\\]=!+/%^&|, -]*",
            "a name such as old_* or space::Class::method, where * stands for any text");
    public static final TextRule RELATIVE_PATH =
            TextRule.matching("(?!(.*/)?[.][.](/|$))[^/\\\\:][^\\\\:]*", "a relative path that stays in its folder");

    /** Safe in CMake code and as a file's name. */
    static final TextRule NATIVE_NAME =
            TextRule.matching("[A-Za-z0-9_][A-Za-z0-9_.+-]*", "a name that CMake and pkg-config take");

    static final TextRule CMAKE_TARGET = TextRule.matching("[A-Za-z0-9_][A-Za-z0-9_.+:-]*", "a CMake target");
    static final TextRule RESULT =
            TextRule.oneOf("string", "int", "int-pointer", "int-pointers", "buffer", "characters");
    static final String IDENTIFIER = "[A-Za-z_]\\w*";

    /** The rules that {@link CppCheck} applies, to builds too. */
    public static final List<FieldRule> CPP_FIELDS = List.of(
            HEADER.requiredAt("bindings.cppHeaders.*", "bindings.features.*.cppHeaders.*"),
            TEMPLATE.requiredAt("bindings.templates.*"));

    public static final List<FieldRule> FIELDS = List.of(
            VERSION.advisedAt("minimum"),
            TextRule.matching("cpe:2[.]3:a:[^:\\s]+:[^:\\s]+", "cpe:2.3:a:vendor:product, with no version")
                    .advisedAt("cpe"),
            HEADER.advisedAt(
                    "probe.header",
                    "probe.features.*.headers.*",
                    "bindings.headers.*",
                    "bindings.features.*.headers.*"),
            LIBRARY.advisedAt("probe.libraries.*", "probe.aliases.*.*", "probe.features.*.libraries.*"),
            TextRule.matching("(?!.*[.]pc$)[^/\\\\\\s]+", "a pkg-config name without .pc")
                    .advisedAt("probe.pkgConfig.*", "probe.morePkgConfig.*"),
            DEFINITION.advisedAt("probe.definitions.*", "probe.features.*.definitions.*", "bindings.definitions.*"),
            TextRule.matching(IDENTIFIER, "a variable's name").advisedAt("probe.variables.*.*"),
            TextRule.matching(IDENTIFIER, "a variable's name")
                    .requiredAt(
                            "probe.tools.*.variables.*",
                            "probe.tools.*.cmakeVariables.*",
                            "probe.tools.*.compiler.flagsVariable"),
            TextRule.matching(IDENTIFIER, "a language of CMake's").requiredAt("probe.tools.*.compiler.language"),
            RELATIVE_PATH.requiredAt("probe.tools.*.needs.*"),
            TextRule.matching(IDENTIFIER, "a function's name").advisedAt("runtime.version.function"),
            TextRule.matching(IDENTIFIER + "(\\s*==\\s*0)?", "a function's name, with == 0 if it can fail")
                    .advisedAt(
                            "bindings.destructors.*",
                            "bindings.features.*.destructors.*",
                            "bindings.destructors.*.*",
                            "bindings.features.*.destructors.*.*"),
            TextRule.matching("[\\w\\s*]+", "a C type, such as struct reply *").advisedAt("bindings.returns.*"),
            TextRule.matching("[\\w*]+", "a function's name")
                    .advisedAt(
                            "bindings.signalTakers.*",
                            "bindings.leaf.*",
                            "bindings.unwinding.*",
                            "bindings.keeps.*.functions.*"),
            TextRule.matching("[\\w*]+[?]?", "a function's name")
                    .requiredAt(
                            "bindings.errors.*.functions.*",
                            "bindings.errors.*.except.*",
                            "bindings.texts.*",
                            "bindings.pointers.*",
                            "bindings.nullable.*"),
            TextRule.matching("!?[\\w*]+[?]?", "a function's name").requiredAt("bindings.owned.*"),
            TextRule.matching(IDENTIFIER + "[?]?", "a function's name").requiredAt("bindings.frees.*"),
            TextRule.matching("[\\w\\s()*&>.,-]+", "a C expression, such as get_api(2)")
                    .requiredAt("bindings.tables.*"),
            TextRule.matching(CompileFlags.PATTERN, "one of -include, -imacros, -U, -std=, -ansi, -pthread, -m and -f")
                    .advisedAt("probe.compileFlags.*"),
            RESULT.advisedAt("runtime.version.result"),
            RELATIVE_PATH.advisedAt("bindings.preset", "runtime.carry.plugins.*", "runtime.carry.data.*"),
            TextRule.matching("[^/\\\\\\s]+", "a library's file name").advisedAt("runtime.carry.drivers.*"),
            TextRule.matching("(?s)(?!.*[$][{](?!folder})).*", "a value whose only variable is ${folder}")
                    .advisedAt("runtime.carry.environment.*"),
            NATIVE_NAME.advisedAt("usage.cmakeNames.*", "usage.cmakeSwitches.*", "usage.pkgConfig.*"));

    /** By the path of a map, its only keys. */
    public static final Map<String, List<String>> KEYS = Map.of(
            "packages", List.of("apt", "dnf", "zypper", "pacman", "apk", "brew"),
            "probe.staticLinkFlags", List.of("linux", "osx", "windows"));

    private PortfileRules() {}
}
