package dev.nativeports.format.scan;

import dev.nativeports.format.WordLists;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The headers of the C and C++ libraries that other headers often use without including them. */
public final class StandardHeaders {
    /** Each header, with a pattern for the names that it declares. */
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

    /** The same for the names in the namespace {@code std}. */
    private static final List<List<String>> OF_CPP =
            """
            cstddef size_t|ptrdiff_t|nullptr_t|byte
            cstdint u?int(8|16|32|64|ptr|max)_t
            cstdio FILE
            string w?string|basic_string|to_string
            string_view string_view
            vector vector
            array array
            list list
            deque deque
            map (multi)?map
            set (multi)?set
            unordered_map unordered_(multi)?map
            unordered_set unordered_(multi)?set
            utility pair|make_pair|move|forward|swap|exchange
            optional optional
            memory (unique|shared|weak)_ptr|make_(unique|shared)
            functional function
            algorithm min|max|sort|find|find_if|copy|fill
            limits numeric_limits
            exception exception|exception_ptr
            stdexcept (runtime|logic|length)_error|out_of_range|invalid_argument
            istream istream
            ostream ostream|endl
            sstream [io]?stringstream
            atomic atomic
            mutex mutex|lock_guard|unique_lock
            """.lines().map(WordLists::of).toList();

    private StandardHeaders() {}

    public static boolean contains(String header) {
        return Stream.concat(STANDARD.stream(), OF_CPP.stream())
                        .anyMatch(row -> row.get(0).equals(header))
                || header.matches("(stdlib|inttypes|string|unistd)[.]h");
    }

    public static Optional<String> declaring(String word) {
        return declaring(word, STANDARD);
    }

    /** As C++ sees a name, which may begin with {@code std::}. */
    public static Optional<String> declaringInCpp(String name) {
        return name.startsWith("std::")
                ? declaring(name.substring("std::".length()), OF_CPP)
                : declaring(name).filter(any -> !name.matches("bool|true|false|wchar_t"));
    }

    private static Optional<String> declaring(String word, List<List<String>> table) {
        return table.stream()
                .filter(row -> word.matches(row.get(1)))
                .map(row -> row.get(0))
                .findFirst();
    }
}
