package dev.nativeports.derive;

import dev.nativeports.format.WordLists;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the header that another expects to have been included. */
record Prerequisites(HeaderGraph graph, Map<String, Path> candidates, Machine machine) {
    private static final Pattern QUOTED = Pattern.compile("'(?:\\w+ )*(\\w+)(?: ?[*]+)?'");
    private static final Pattern HEADER_NAME = Pattern.compile("[\\w/.+-]+[.]h\\b");

    /** The C library's headers, each with the names that others borrow from it. */
    private static final List<List<String>> STANDARD =
            """
            stdio.h FILE|BUFSIZ|FILENAME_MAX
            stddef.h size_t|ptrdiff_t|wchar_t|NULL|offsetof
            stdint.h u?int(8|16|32|64|ptr|max)_t
            stdbool.h bool|true|false
            stdarg.h va_list
            limits.h PATH_MAX|NAME_MAX|U?(INT|LONG)_MAX
            setjmp.h (sig)?jmp_buf
            signal.h sigset_t|sig_atomic_t|siginfo_t
            time.h time_t|timespec|clock_t
            wchar.h wint_t|mbstate_t
            pthread.h pthread_\\w*t
            sys/types.h (ssize|off|off64|pid|uid|gid|mode|dev|ino|caddr|u_int[0-9]+)_t|u_?(char|short|int|long)
            sys/time.h timeval
            sys/select.h fd_set
            sys/uio.h iovec
            sys/socket.h socklen_t|sa_family_t|sockaddr|sockaddr_storage
            netinet/in.h in6?_addr|in_(addr|port)_t|sockaddr_in6?
            """.lines().map(WordLists::of).toList();

    static boolean isStandard(String header) {
        return STANDARD.stream().anyMatch(row -> row.get(0).equals(header))
                || header.matches("(stdlib|inttypes|string|unistd)[.]h");
    }

    /** What might mend the error by coming first, most likely first. {@code list} is what was compiled. */
    Stream<String> of(Objection objection, List<String> list) {
        List<String> before = list.subList(0, list.indexOf(objection.header()) + 1);
        Stream<String> found;
        if (objection.isDemand(machine)) {
            found = HEADER_NAME
                    .matcher(objection.message())
                    .results()
                    .flatMap(named -> candidates.keySet().stream()
                            .filter(name -> ("/" + name).endsWith("/" + named.group())
                                    || named.group().endsWith("/" + name)));
        } else {
            Set<Path> known = graph.reach(graph.files(before));
            found = Stream.concat(
                            QUOTED.matcher(objection.message()).results().map(word -> word.group(1)),
                            HeaderText.words(objection.sourceLine(machine)))
                    .distinct()
                    .flatMap(word -> standard(word).or(() -> provider(word, objection.header(), list, known)).stream());
        }
        return found.filter(name -> !before.contains(name));
    }

    private static Optional<String> standard(String word) {
        return STANDARD.stream()
                .filter(row -> word.matches(row.get(1)))
                .map(row -> row.get(0))
                .findFirst();
    }

    /** A header that leads to the word's definition, and not to the one that lacks it. Those on the list come first. */
    private Optional<String> provider(String word, String needy, List<String> list, Set<Path> known) {
        Pattern definition = Pattern.compile(
                "#\\s*define\\s+%1$s\\b|(typedef\\b[^;{}(]*([(][\\s\\w]*[*]\\s*)?|}[\\s\\w*,]{0,200})\\b%1$s\\s*[;,)\\[]|(struct|union|enum)\\s+%1$s\\s*[{]"
                        .formatted(word));
        Set<Path> reached = graph.reach(candidates.values());
        // An extension of another library may leave that library's headers to its user.
        Map<String, Path> foreign = graph.neighbours(
                reached.stream().filter(file -> !candidates.containsValue(file)).toList());
        Set<Path> definers = Stream.concat(reached.stream(), foreign.values().stream())
                .filter(file -> graph.code(file).contains(word)
                        && definition.matcher(graph.code(file)).find())
                .collect(Collectors.toSet());
        if (definers.isEmpty() || !Collections.disjoint(definers, known)) {
            return Optional.empty();
        }
        return Stream.of(
                        list.stream(),
                        candidates.keySet().stream(),
                        foreign.keySet().stream().filter(name -> definers.contains(foreign.get(name))))
                .flatMap(Function.identity())
                .filter(name -> {
                    Set<Path> reach = graph.reach(graph.files(List.of(name)));
                    return !Collections.disjoint(reach, definers)
                            && Collections.disjoint(reach, graph.files(List.of(needy)));
                })
                .findFirst();
    }
}
