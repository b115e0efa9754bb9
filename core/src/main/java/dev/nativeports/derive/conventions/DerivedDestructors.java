package dev.nativeports.derive.conventions;

import dev.nativeports.format.WordLists;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Declaration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds the functions that free a library's types. One counts only if a function makes the type, its name says that it frees
 * the whole of one and nothing else, and no other function's name says the same.
 */
public final class DerivedDestructors {
    static final Set<String> MAKING = WordLists.setOf(
            "new create alloc allocate open connect make dup clone copy parse load compile prepare init");
    private static final Set<String> FREEING =
            WordLists.setOf("free destroy delete del dealloc deallocate unref decref dispose release");

    /** These free a type that a program cannot allocate, and only the contents of one that it can. */
    private static final Set<String> ENDING = WordLists.setOf("close cleanup finish finalize disconnect");

    private static final Set<String> SETTING_UP = WordLists.setOf("init initialize setup");

    private static final Set<String> LOCKING = WordLists.setOf("acquire lock");

    private final Map<ObjectType, List<Declaration>> makers = new LinkedHashMap<>();
    private final Map<ObjectType, List<Declaration>> users = new HashMap<>();

    private DerivedDestructors(Collection<Declaration> functions) {
        for (Declaration declaration : functions) {
            if (declaration.type().resolved() instanceof CType.Function function) {
                boolean frees =
                        FunctionName.of(declaration.name()).around(FREEING).isPresent();
                ObjectType.givenBy(function)
                        .distinct()
                        .filter(type -> !frees)
                        .forEach(type -> makers.computeIfAbsent(type, key -> new ArrayList<>())
                                .add(declaration));
                function.parameters().stream()
                        .flatMap(parameter -> ObjectType.in(parameter.type()))
                        .distinct()
                        .forEach(type -> users.computeIfAbsent(type, key -> new ArrayList<>())
                                .add(declaration));
            }
        }
    }

    /** By a type's name, its destructor among the functions that a program can call. */
    public static Map<String, String> among(Collection<Declaration> functions) {
        DerivedDestructors evidence = new DerivedDestructors(functions);
        Map<String, String> found = new TreeMap<>();
        evidence.makers.forEach(
                (type, makers) -> evidence.of(type, makers).ifPresent(function -> found.put(type.name(), function)));
        return found;
    }

    private Optional<String> of(ObjectType type, List<Declaration> made) {
        List<FunctionName.Split> constructors = made.stream()
                .flatMap(maker -> FunctionName.of(maker.name()).around(MAKING).stream())
                .toList();
        Set<String> verbs = new HashSet<>(FREEING);
        verbs.addAll(ENDING);
        List<Declaration> all = users.getOrDefault(type, List.of());
        List<Declaration> candidates = all.stream()
                .filter(user -> FunctionName.of(user.name())
                        .around(verbs)
                        .filter(split -> isAbout(split, type, constructors))
                        .isPresent())
                .toList();
        if (candidates.size() != 1 || (constructors.isEmpty() && !type.isOpaque())) {
            return Optional.empty();
        }
        Declaration candidate = candidates.get(0);
        String verb =
                FunctionName.of(candidate.name()).around(verbs).orElseThrow().verb();
        CType.Function function = (CType.Function) candidate.type().resolved();
        boolean plain = function.parameters().size() == 1
                && !function.variadic()
                && function.result().pointee() == null;
        boolean byProgram =
                !type.isOpaque() && (ENDING.contains(verb) || verb.equals("dispose") || any(all, SETTING_UP, type));
        boolean ofLock = verb.equals("release") && any(all, LOCKING, type);
        boolean unpaired = ENDING.contains(verb) && constructors.isEmpty();
        boolean ignoresCount = !verb.matches("unref|decref|release") && type.isCounted();
        return plain && !ignoresCount && !byProgram && !ofLock && !unpaired
                ? Optional.of(candidate.name())
                : Optional.empty();
    }

    /** Whether the rest of a name is the type's, or starts a constructor's. That of {@code db_free_cache} is neither. */
    private static boolean isAbout(FunctionName.Split name, ObjectType type, List<FunctionName.Split> constructors) {
        String own = String.join(
                "",
                FunctionName.of(type.name().replaceFirst("^(struct|union) ", ""))
                        .words());
        List<String> words = name.rest().stream()
                .filter(word -> !word.matches("v?[0-9]+|r|ex"))
                .toList();
        // The first word may be the library's prefix.
        return words.stream().skip(1).allMatch(own::contains)
                || constructors.stream()
                        .anyMatch(constructor -> constructor.subject().equals(String.join("", words)));
    }

    /** Whether a function with one of the verbs takes the type first, and so does not make it. */
    private static boolean any(List<Declaration> users, Set<String> verbs, ObjectType type) {
        return users.stream()
                .filter(user -> FunctionName.of(user.name()).around(verbs).isPresent())
                .anyMatch(user -> ObjectType.of(((CType.Function) user.type().resolved())
                                .parameters()
                                .get(0)
                                .type())
                        .equals(Optional.of(type)));
    }
}
