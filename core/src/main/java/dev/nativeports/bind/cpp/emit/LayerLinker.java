package dev.nativeports.bind.cpp.emit;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.CppCompiler;
import dev.nativeports.bind.cpp.map.Keys;
import dev.nativeports.bind.cpp.plan.Outcome;
import dev.nativeports.bind.cpp.plan.Unit;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.binary.ElfReferences;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Links the generated C++. Only a table refers to its functions, and the linker drops the rest, so leaving out one that needs a
 * missing symbol takes no new compilation.
 */
public final class LayerLinker {
    private static final String TABLE = "entries.c";
    private static final Pattern PIECE = Pattern.compile("np_(?:sub_)?([0-9a-f]{16})");
    private static final Pattern MISSING = Pattern.compile(
            "(?i)(?:undefined (?:reference to|(?:hidden )?symbol:?)|unresolved external symbol) [`'\"]?(.*?)['\"]?$");

    private static final Pattern NAMED = Pattern.compile("(?:in function `|>>> +\\S+:[(])(.*)[')]");

    /** Only a section with a symbol's name behind its own is the same in each object. */
    private static final Pattern SECTION = Pattern.compile(":[(]([.][\\w.]+[.]_Z[\\w.$]+)[\\[+]");

    private static final Pattern INSTANCE = Pattern.compile("^[^(]*?((?:\\w+::)+\\w+<[\\w ,]+>[(])");

    private final CompilerWorkspace workspace;
    private final CppCompiler compiler;
    private final Survivors survivors;
    private final List<String> sources;
    private final String port;
    private boolean isSound;
    private @Nullable ElfReferences references;

    /** {@code sources} are all others whose objects go into the library. */
    public LayerLinker(
            CompilerWorkspace workspace, CppCompiler compiler, Survivors survivors, List<String> sources, String port) {
        this.workspace = workspace;
        this.compiler = compiler;
        this.survivors = survivors;
        this.sources = Stream.concat(sources.stream(), Stream.of(TABLE)).toList();
        this.port = port;
    }

    public void link() {
        List<Long> entries = survivors.plan().units().values().stream()
                .filter(Unit::isEntry)
                .map(Unit::key)
                .toList();
        if (!sift(entries)) {
            attempt(entries).ifPresent(this::refuse);
        }
    }

    /** Finds the entries that do not link, by what the linker says or else by halves. It says whether the last link had all the rest. */
    private boolean sift(List<Long> entries) {
        Optional<String> messages = attempt(entries);
        while (messages.isPresent() && blame(messages.get())) {
            messages = attempt(entries);
        }
        if (messages.isEmpty()) {
            return true;
        } else if (!isSound) {
            attempt(List.of()).ifPresent(this::refuse);
            isSound = true;
        }
        List<Long> left = entries.stream().filter(survivors::has).toList();
        if (left.size() == 1) {
            survivors.fail(left.get(0), reason(missing(messages.get().lines())));
        } else if (!left.isEmpty()) {
            divide(left, messages.get()).forEach(this::sift);
        }
        return false;
    }

    /** Those whose code has a name that the linker gives, and the others. If that divides nothing, the halves. */
    private List<List<Long>> divide(List<Long> entries, String messages) {
        Set<String> names = Stream.concat(
                        NAMED.matcher(messages).results().map(found -> found.group(1)),
                        messages.lines().flatMap(line -> missing(Stream.of(line)).stream()))
                .map(name -> name.replaceFirst("[(<\\[].*", "").replaceFirst(".*[: ~]", ""))
                .filter(name -> name.matches("\\w+"))
                .collect(Collectors.toSet());
        Pattern suspect = Pattern.compile("\\b(" + String.join("|", names) + ")\\b(?!::| \\*>)");
        Map<Boolean, List<Long>> parts = entries.stream()
                .collect(Collectors.partitioningBy(key -> suspect.matcher(
                                Objects.requireNonNull(survivors.plan().units().get(key))
                                        .code())
                        .find()));
        return names.isEmpty() || parts.containsValue(List.of())
                ? List.of(entries.subList(0, entries.size() / 2), entries.subList(entries.size() / 2, entries.size()))
                : List.copyOf(parts.values());
    }

    /** GNU's linker names a function and then what it lacks, and the others do the reverse. */
    private boolean blame(String messages) {
        List<String> lines = messages.lines().toList();
        boolean namesFirst = messages.contains("in function `");
        boolean isNews = false;
        Optional<String> last = Optional.empty();
        for (int i = 0; i < lines.size(); i++) {
            last = missing(Stream.of(lines.get(i))).map(Optional::of).orElse(last);
            Matcher piece = PIECE.matcher(lines.get(i));
            Optional<String> symbol = namesFirst ? missing(lines.subList(i, lines.size()).stream()) : last;
            if (piece.find() && symbol.isPresent()) {
                isNews |= survivors.fail(Long.parseLong(piece.group(1), 16), reason(symbol));
            } else if (symbol.isPresent()) {
                for (Unit caller : callersOfInstance(lines.get(i))) {
                    isNews |= survivors.fail(caller.key(), reason(symbol));
                }
                for (long user : usersOfSection(lines.get(i))) {
                    isNews |= survivors.fail(user, reason(symbol));
                }
            }
        }
        return isNews;
    }

    /** The entries that lead to the section in which the linker has missed something, if it names one. */
    private List<Long> usersOfSection(String line) {
        Matcher section = SECTION.matcher(line);
        if (!section.find()) {
            return List.of();
        } else if (references == null) {
            references = Io.get("read the objects of " + port, () -> ElfReferences.of(compiler.objects(sources)));
        }
        return references.needing(section.group(1)).stream()
                .filter(name -> name.matches("np_[0-9a-f]{16}"))
                .map(name -> Long.parseLong(name.substring("np_".length()), 16))
                .toList();
    }

    /** The pieces that call the instance of a function template in which the linker has missed something. */
    private List<Unit> callersOfInstance(String line) {
        Matcher function = NAMED.matcher(line);
        Matcher instance = INSTANCE.matcher(function.find() ? function.group(1) : "");
        return instance.find()
                ? survivors.plan().units().values().stream()
                        .filter(unit -> unit.code()
                                .replace(" <", "<")
                                .replace(">)(", ">(")
                                .contains(instance.group(1)))
                        .toList()
                : List.of();
    }

    private static Optional<String> missing(Stream<String> lines) {
        return lines.map(MISSING::matcher)
                .filter(Matcher::find)
                .map(found -> found.group(1))
                .findFirst();
    }

    private static String reason(Optional<String> symbol) {
        return symbol.map(name -> Outcome.NOT_EXPORTED + CompilerErrors.shortened(name))
                .orElse("it does not link");
    }

    private Optional<String> attempt(List<Long> entries) {
        List<Long> sorted = entries.stream().filter(survivors::has).sorted().toList();
        workspace.write(
                TABLE,
                sorted.stream()
                                .map(key -> "void np_" + Keys.hex(key) + "(void);\n")
                                .collect(Collectors.joining())
                        + "const struct { long long key; void (*function)(void); } np_entries[] = {\n"
                        + sorted.stream()
                                .map(key -> "    {0x%1$sLL, np_%1$s},\n".formatted(Keys.hex(key)))
                                .collect(Collectors.joining())
                        + "    {0, 0}\n};\nconst int np_entry_count = " + sorted.size() + ";\n");
        workspace.check(
                workspace.with(List.of(), List.of()).lines().compileC(TABLE, false), "compile the table of " + port);
        return compiler.tryLink(sources, true);
    }

    private void refuse(String messages) {
        throw new PortException(ErrorKind.BINDINGS_FAILED, "could not link the generated C++ of " + port)
                .evidence(messages.lines().limit(20).toList())
                .hint(
                        "check that the headers and the libraries are of one version, and that no library is missing from the port");
    }
}
