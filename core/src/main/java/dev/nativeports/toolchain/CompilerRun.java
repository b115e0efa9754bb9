package dev.nativeports.toolchain;

import dev.nativeports.format.scan.HeaderFiles;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One call of a compiler by a library's build, in the syntax of GCC or of MSVC.
 *
 * @param directory where it ran
 */
public record CompilerRun(Path directory, List<String> arguments) {
    private static final Pattern SOURCE = Pattern.compile("[^-].*[.](c|cc|cpp|cxx|c[+][+]|C|cu|m|mm)");
    private static final Pattern OBJECT = Pattern.compile("[^-].*[.](o|obj|lo)");
    private static final Pattern MACRO = Pattern.compile("(?s)[-/][DU][A-Za-z_]\\w*+([=(].*)?");
    private static final Set<String> WITH_VALUE = Set.of(
            "-D", "-U", "-I", "-o", "-MT", "-MQ", "-MF", "-include", "-imacros", "-isystem", "-iquote", "-idirafter");
    private static final Pattern FOR_PREPROCESSOR = Pattern.compile(
            "(?s)-([DUIO]|i(system|quote|dirafter|macros|nclude[^-])|std=|ansi|pthread|f(?!ramework)|m(?!llvm)).*");
    private static final Pattern FOR_MSVCS_PREPROCESSOR = Pattern.compile("(?s)[-/]([DUI]|FI|std:|arch:).*");

    /** What a run makes. */
    public enum Product {
        OBJECT,
        SHARED_LIBRARY,
        PROGRAM,
        /** Preprocessed text, assembly or a list of headers. */
        TEXT
    }

    /** Each option is joined to its value, and those for the preprocessor alone are unwrapped. */
    public CompilerRun {
        List<String> words = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            String word = arguments.get(i);
            if (word.startsWith("-Wp,-D") || word.startsWith("-Wp,-U")) {
                words.addAll(List.of(word.substring("-Wp,".length()).split(",", -1)));
            } else if (WITH_VALUE.contains(word.replace('/', '-')) && i + 1 < arguments.size()) {
                words.add(word + arguments.get(++i));
            } else {
                words.add(word);
            }
        }
        arguments = List.copyOf(words);
    }

    public Product product() {
        if (has("-E", "-S", "-M", "-MM", "-fsyntax-only")) {
            return Product.TEXT;
        } else if (has("-c", "/c", "-r")) {
            return Product.OBJECT;
        }
        return has("-shared", "--shared", "-dynamiclib", "-bundle") ? Product.SHARED_LIBRARY : Product.PROGRAM;
    }

    /** The macros that are defined when the last option is read: by name, {@code NAME} or {@code NAME=value}. */
    public Map<String, String> definitions() {
        Map<String, String> macros = new LinkedHashMap<>();
        arguments.stream().filter(MACRO.asMatchPredicate()).forEach(word -> {
            String macro = word.substring(2);
            if (word.charAt(1) == 'D') {
                macros.put(CompileFlags.macroName(macro), macro);
            } else {
                macros.remove(macro);
            }
        });
        return macros;
    }

    public List<Path> sources() {
        return paths(arguments.stream().filter(SOURCE.asMatchPredicate()));
    }

    /** The object files that it links. */
    public List<Path> objects() {
        return paths(arguments.stream().filter(OBJECT.asMatchPredicate()).filter(word -> !word.startsWith("/Fo")));
    }

    public List<Path> includeDirs() {
        return paths(values("-I", "/I", "-iquote", "-isystem"));
    }

    /** The headers that it reads before any source, where they are found. */
    public List<Path> forcedHeaders() {
        List<Path> folders =
                Stream.concat(Stream.of(directory), includeDirs().stream()).toList();
        return values("-include", "-imacros", "/FI", "-FI")
                .flatMap(name -> HeaderFiles.locate(name, folders).stream())
                .toList();
    }

    /** The options that can change what the preprocessor makes of a source. */
    List<String> forPreprocessor(boolean msvc) {
        return arguments.stream()
                .skip(1)
                .filter((msvc ? FOR_MSVCS_PREPROCESSOR : FOR_PREPROCESSOR).asMatchPredicate())
                .toList();
    }

    /** The run with further options before and after its own. */
    public CompilerRun between(List<String> first, List<String> last) {
        List<String> words = new ArrayList<>(arguments);
        words.addAll(Math.min(1, words.size()), first);
        words.addAll(last);
        return new CompilerRun(directory, words);
    }

    /** The file that it writes for one of its sources. */
    public Path outputFor(Path source) {
        return output().orElseGet(() ->
                directory.resolve(String.valueOf(source.getFileName()).replaceFirst("[.][^.]*$", ".o")));
    }

    /** The file that its options name as the result. */
    public Optional<Path> output() {
        return paths(values("-o", "/Fo", "-Fo")).stream().reduce((earlier, later) -> later);
    }

    private boolean has(String... options) {
        return Stream.of(options).anyMatch(arguments::contains);
    }

    /** The first word is the program, whose path may look like an option of MSVC. */
    private Stream<String> values(String... options) {
        return arguments.stream()
                .skip(1)
                .flatMap(word -> Stream.of(options)
                        .filter(option -> word.startsWith(option) && !word.equals(option))
                        .map(option -> word.substring(option.length())));
    }

    private List<Path> paths(Stream<String> names) {
        return names.flatMap(name -> {
                    try {
                        return Stream.of(directory.resolve(name).normalize());
                    } catch (InvalidPathException e) {
                        return Stream.empty();
                    }
                })
                .toList();
    }
}
