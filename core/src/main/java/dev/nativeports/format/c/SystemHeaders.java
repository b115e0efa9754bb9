package dev.nativeports.format.c;

import dev.nativeports.format.WordLists;
import java.util.Set;

/** The headers of the C library and the operating system, which are never part of a port. */
public final class SystemHeaders {
    private static final Set<String> NAMES = WordLists.setOf("""
            aio alloca assert byteswap complex ctype dirent dlfcn elf endian errno fcntl features fenv float fnmatch
            getopt glob grp iconv ifaddrs inttypes io iso646 langinfo libgen limits locale malloc math memory mswsock netdb
            nl_types poll process pthread pwd regex sched search semaphore setjmp signal spawn stdalign stdarg stdatomic
            stdbool stddef stdint stdio stdlib stdnoreturn string strings syslog termios tgmath threads time uchar ucontext
            unistd utime wchar wctype windows winsock winsock2 ws2tcpip""");

    private static final Set<String> FOLDERS =
            Set.of("arpa", "asm", "asm-generic", "bits", "gnu", "linux", "mach", "machine", "net", "netinet", "sys");

    private SystemHeaders() {}

    /** Whether C code that includes this name means a header of the system. */
    public static boolean includes(String name) {
        int slash = name.indexOf('/');
        return slash < 0 ? NAMES.contains(name.replaceFirst("[.]h$", "")) : FOLDERS.contains(name.substring(0, slash));
    }
}
