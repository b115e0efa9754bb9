package nativeports.runtime.internal;

import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fixes for refusals of the system's linker that no other copy of the library would mend. */
final class LinkerAdvice {
    /** The rest of glibc's and musl's words depends on the language. */
    private static final Pattern STATIC_TLS = Pattern.compile("(/[^:]+): (?:\\w+: )?[^:/]*\\bTLS\\b");

    private static final long SPARE_TLS = 4096;

    private LinkerAdvice() {}

    /** Whether {@code refusal} is such a one. {@code files} are all that the port would load. */
    static boolean add(LoadErrorBuilder failure, String refusal, Collection<Path> files) {
        if (refusal.contains("cannot enable executable stack")) {
            failure.hint("the library asks for an executable stack: link it with -z noexecstack, or start the JVM with"
                    + " GLIBC_TUNABLES=glibc.rtld.execstack=2");
            return true;
        }
        Matcher refused = STATIC_TLS.matcher(refusal);
        if (!refused.find()) {
            return false;
        }
        String library = refused.group(1);
        Set<String> all = new LinkedHashSet<>();
        all.add(library);
        files.forEach(file -> all.add(file.toString()));
        long bytes =
                SPARE_TLS + all.stream().mapToLong(Linker::threadLocalBytes).sum();
        if (!Platform.isMusl()) {
            failure.hint(
                    "the library needs room for its thread-local variables from the start: with glibc 2.32 or later, start"
                            + " the JVM with GLIBC_TUNABLES=glibc.rtld.optional_static_tls=" + bytes
                            + ", or add that to the number that is there");
        }
        failure.hint((Platform.isMusl() ? "" : "or ") + "start it with LD_PRELOAD=" + library);
        if (bytes > 16 * SPARE_TLS && !Platform.isMusl()) {
            failure.hint("that room comes out of each thread's stack, so pass -XX:+AdjustStackSizeForTLS too");
        }
        return true;
    }
}
