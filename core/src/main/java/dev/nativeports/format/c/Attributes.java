package dev.nativeports.format.c;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What is said of a declaration beside its type: attributes in any syntax, storage classes, and the pragmas in force. */
public final class Attributes {
    public static final String THREAD = "thread";
    public static final String ATOMIC = "_Atomic";
    public static final String BYTE_ORDER = "scalar_storage_order";

    /** Assembly at file scope defines or renames the symbol. */
    public static final String ASSEMBLY = "asm";

    private final List<Attribute> all = new ArrayList<>();

    /** That of the outermost pointer which has been read. */
    private Nullness nullness = Nullness.UNKNOWN;

    /** The name has no namespace, and no underscores around it. */
    record Attribute(String name, List<Token> arguments) {
        String text() {
            return "__attribute__((__" + name + "__" + (arguments.isEmpty() ? "" : "(" + Token.join(arguments) + ")")
                    + "))";
        }
    }

    /** None. */
    public Attributes() {}

    public boolean has(String name) {
        return all.stream().anyMatch(each -> each.name().equals(name));
    }

    /** The text that each attribute of this name has between its quotes. */
    public List<String> texts(String name) {
        return named(name).stream().map(each -> Literals.text(each.arguments())).toList();
    }

    /** Whether an attribute says that this parameter, counted from 1, is a format of a kind such as {@code printf}. */
    public boolean isFormat(String kind, int parameter) {
        return named("format").stream()
                .map(Attribute::arguments)
                .anyMatch(words -> words.size() > 2
                        && plain(words.get(0).text()).endsWith(kind)
                        && words.get(2).is(String.valueOf(parameter)));
    }

    /** The names that are not known to be harmless. Only compiled C can be trusted with what has one. */
    public Set<String> unusual() {
        return all.stream()
                .map(Attribute::name)
                .filter(name -> !KnownAttributes.isHarmless(name))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    Nullness nullness() {
        return nullness;
    }

    void nullness(Nullness stated) {
        nullness = stated;
    }

    List<Attribute> named(String name) {
        return all.stream().filter(each -> each.name().equals(name)).toList();
    }

    Optional<Attribute> first(Set<String> names) {
        return all.stream().filter(each -> names.contains(each.name())).findFirst();
    }

    /** Those with these names, as C. */
    String text(Set<String> names) {
        return all.stream()
                .filter(each -> names.contains(each.name()))
                .map(each -> each.text() + " ")
                .collect(Collectors.joining());
    }

    void add(String name) {
        add(name, List.of());
    }

    void add(String name, List<Token> arguments) {
        all.add(new Attribute(name, arguments));
    }

    void addAll(Attributes other) {
        all.addAll(other.all);
    }

    void remove(String name) {
        all.removeIf(each -> each.name().equals(name));
    }

    /** A new set with these and the others. */
    Attributes and(Attributes other) {
        Set<Attribute> both = new LinkedHashSet<>(all);
        both.addAll(other.all);
        Attributes joined = new Attributes();
        joined.all.addAll(both);
        joined.nullness = other.nullness == Nullness.UNKNOWN ? nullness : other.nullness;
        return joined;
    }

    /** Adds what stands in the brackets of {@code __attribute__}, {@code __declspec} or {@code [[ ]]}. */
    void read(List<Token> list) {
        for (int i = 0; i < list.size(); i++) {
            boolean namespace = i + 1 < list.size() && list.get(i + 1).is(":");
            if (list.get(i).isWord() && !namespace) {
                int end = i + 1 < list.size() && list.get(i + 1).is("(") ? TokenCursor.closing(list, i + 1) : -1;
                add(plain(list.get(i).text()), end < 0 ? List.of() : list.subList(i + 2, end));
                i = Math.max(i, end);
            }
        }
    }

    static String plain(String word) {
        return word.length() > 4 && word.startsWith("__") && word.endsWith("__")
                ? word.substring(2, word.length() - 2)
                : word;
    }
}
