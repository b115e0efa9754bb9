package dev.nativeports.format.scan;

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

    /** glibc has these too. Other libraries have headers of some of these names. */
    private static final Set<String> OF_GLIBC = WordLists.setOf("""
            aliases ar argp argz cpio crypt envz err error execinfo features-time64 fmtmsg fpu_control fstab fts ftw gshadow
            ieee754 libintl link mcheck mntent monetary mqueue obstack paths printf pty resolv shadow stdbit stdc-predef stdio_ext
            syscall sysexits tar termio ulimit utmp utmpx values wait wordexp""");

    /** glibc's part of the folder {@code sys}, which other libraries use too. */
    private static final Set<String> IN_SYS = WordLists.setOf("""
            auxv cdefs dir epoll errno eventfd fanotify fcntl file inotify io ioctl ipc mman mount msg param personality pidfd poll
            prctl procfs ptrace queue random resource select sem sendfile shm signal signalfd single_threaded socket stat statfs
            statvfs syscall sysinfo syslog sysmacros termios time timeb timerfd times timex ttydefaults types ucontext uio un unistd
            user utsname vfs wait xattr""");

    private SystemHeaders() {}

    /** Whether the file of this name in {@code /usr/include} is the C library's or the kernel's. */
    public static boolean isOfTheCLibrary(String name) {
        String stem = name.replaceFirst("[.]h$", "");
        return stem.startsWith("sys/")
                ? IN_SYS.contains(stem.substring("sys/".length()))
                : includes(name) || OF_GLIBC.contains(stem);
    }

    /** Whether C code that includes this name means a header of the system. */
    public static boolean includes(String name) {
        int slash = name.indexOf('/');
        return slash < 0 ? NAMES.contains(name.replaceFirst("[.]h$", "")) : FOLDERS.contains(name.substring(0, slash));
    }
}
