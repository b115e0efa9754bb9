package nativeports.runtime.internal;

import java.util.HashMap;
import java.util.Map;

/** The values of {@code errno} on one system. They are known with no native code, and so before any port is loaded. */
@SuppressWarnings("NullAway")
public final class ErrnoTable {
    /** Each has the name, the numbers on Linux, macOS and Windows, with 0 for none, and the text. A number's usual name comes first. */
    private static final String[] ROWS = {
        "EPERM 1 1 1 Operation not permitted",
        "ENOENT 2 2 2 No such file or directory",
        "ESRCH 3 3 3 No such process",
        "EINTR 4 4 4 Interrupted system call",
        "EIO 5 5 5 Input/output error",
        "ENXIO 6 6 6 No such device or address",
        "E2BIG 7 7 7 Argument list too long",
        "ENOEXEC 8 8 8 Exec format error",
        "EBADF 9 9 9 Bad file descriptor",
        "ECHILD 10 10 10 No child processes",
        "EAGAIN 11 35 11 Resource temporarily unavailable",
        "EWOULDBLOCK 11 35 140 Resource temporarily unavailable",
        "ENOMEM 12 12 12 Cannot allocate memory",
        "EACCES 13 13 13 Permission denied",
        "EFAULT 14 14 14 Bad address",
        "ENOTBLK 15 15 0 Block device required",
        "EBUSY 16 16 16 Device or resource busy",
        "EEXIST 17 17 17 File exists",
        "EXDEV 18 18 18 Invalid cross-device link",
        "ENODEV 19 19 19 No such device",
        "ENOTDIR 20 20 20 Not a directory",
        "EISDIR 21 21 21 Is a directory",
        "EINVAL 22 22 22 Invalid argument",
        "ENFILE 23 23 23 Too many open files in system",
        "EMFILE 24 24 24 Too many open files",
        "ENOTTY 25 25 25 Inappropriate ioctl for device",
        "ETXTBSY 26 26 139 Text file busy",
        "EFBIG 27 27 27 File too large",
        "ENOSPC 28 28 28 No space left on device",
        "ESPIPE 29 29 29 Illegal seek",
        "EROFS 30 30 30 Read-only file system",
        "EMLINK 31 31 31 Too many links",
        "EPIPE 32 32 32 Broken pipe",
        "EDOM 33 33 33 Numerical argument out of domain",
        "ERANGE 34 34 34 Numerical result out of range",
        "EDEADLK 35 11 36 Resource deadlock avoided",
        "EDEADLOCK 35 0 36 Resource deadlock avoided",
        "ENAMETOOLONG 36 63 38 File name too long",
        "ENOLCK 37 77 39 No locks available",
        "ENOSYS 38 78 40 Function not implemented",
        "ENOTEMPTY 39 66 41 Directory not empty",
        "ELOOP 40 62 114 Too many levels of symbolic links",
        "ENOMSG 42 91 122 No message of desired type",
        "EIDRM 43 90 111 Identifier removed",
        "ECHRNG 44 0 0 Channel number out of range",
        "EL2NSYNC 45 0 0 Level 2 not synchronized",
        "EL3HLT 46 0 0 Level 3 halted",
        "EL3RST 47 0 0 Level 3 reset",
        "ELNRNG 48 0 0 Link number out of range",
        "EUNATCH 49 0 0 Protocol driver not attached",
        "ENOCSI 50 0 0 No CSI structure available",
        "EL2HLT 51 0 0 Level 2 halted",
        "EBADE 52 0 0 Invalid exchange",
        "EBADR 53 0 0 Invalid request descriptor",
        "EXFULL 54 0 0 Exchange full",
        "ENOANO 55 0 0 No anode",
        "EBADRQC 56 0 0 Invalid request code",
        "EBADSLT 57 0 0 Invalid slot",
        "EBFONT 59 0 0 Bad font file format",
        "ENOSTR 60 99 125 Device not a stream",
        "ENODATA 61 96 120 No data available",
        "ETIME 62 101 137 Timer expired",
        "ENOSR 63 98 124 Out of streams resources",
        "ENONET 64 0 0 Machine is not on the network",
        "ENOPKG 65 0 0 Package not installed",
        "EREMOTE 66 71 0 Object is remote",
        "ENOLINK 67 97 121 Link has been severed",
        "EADV 68 0 0 Advertise error",
        "ESRMNT 69 0 0 Srmount error",
        "ECOMM 70 0 0 Communication error on send",
        "EPROTO 71 100 134 Protocol error",
        "EMULTIHOP 72 95 0 Multihop attempted",
        "EDOTDOT 73 0 0 RFS specific error",
        "EBADMSG 74 94 104 Bad message",
        "EOVERFLOW 75 84 132 Value too large for defined data type",
        "ENOTUNIQ 76 0 0 Name not unique on network",
        "EBADFD 77 0 0 File descriptor in bad state",
        "EREMCHG 78 0 0 Remote address changed",
        "ELIBACC 79 0 0 Can not access a needed shared library",
        "ELIBBAD 80 0 0 Accessing a corrupted shared library",
        "ELIBSCN 81 0 0 .lib section in a.out corrupted",
        "ELIBMAX 82 0 0 Attempting to link in too many shared libraries",
        "ELIBEXEC 83 0 0 Cannot exec a shared library directly",
        "EILSEQ 84 92 42 Invalid or incomplete multibyte or wide character",
        "ERESTART 85 0 0 Interrupted system call should be restarted",
        "ESTRPIPE 86 0 0 Streams pipe error",
        "EUSERS 87 68 0 Too many users",
        "ENOTSOCK 88 38 128 Socket operation on non-socket",
        "EDESTADDRREQ 89 39 109 Destination address required",
        "EMSGSIZE 90 40 115 Message too long",
        "EPROTOTYPE 91 41 136 Protocol wrong type for socket",
        "ENOPROTOOPT 92 42 123 Protocol not available",
        "EPROTONOSUPPORT 93 43 135 Protocol not supported",
        "ESOCKTNOSUPPORT 94 44 0 Socket type not supported",
        "EOPNOTSUPP 95 102 130 Operation not supported",
        "ENOTSUP 95 45 129 Operation not supported",
        "EPFNOSUPPORT 96 46 0 Protocol family not supported",
        "EAFNOSUPPORT 97 47 102 Address family not supported by protocol",
        "EADDRINUSE 98 48 100 Address already in use",
        "EADDRNOTAVAIL 99 49 101 Cannot assign requested address",
        "ENETDOWN 100 50 116 Network is down",
        "ENETUNREACH 101 51 118 Network is unreachable",
        "ENETRESET 102 52 117 Network dropped connection on reset",
        "ECONNABORTED 103 53 106 Software caused connection abort",
        "ECONNRESET 104 54 108 Connection reset by peer",
        "ENOBUFS 105 55 119 No buffer space available",
        "EISCONN 106 56 113 Transport endpoint is already connected",
        "ENOTCONN 107 57 126 Transport endpoint is not connected",
        "ESHUTDOWN 108 58 0 Cannot send after transport endpoint shutdown",
        "ETOOMANYREFS 109 59 0 Too many references: cannot splice",
        "ETIMEDOUT 110 60 138 Connection timed out",
        "ECONNREFUSED 111 61 107 Connection refused",
        "EHOSTDOWN 112 64 0 Host is down",
        "EHOSTUNREACH 113 65 110 No route to host",
        "EALREADY 114 37 103 Operation already in progress",
        "EINPROGRESS 115 36 112 Operation now in progress",
        "ESTALE 116 70 0 Stale file handle",
        "EUCLEAN 117 0 0 Structure needs cleaning",
        "ENOTNAM 118 0 0 Not a XENIX named type file",
        "ENAVAIL 119 0 0 No XENIX semaphores available",
        "EISNAM 120 0 0 Is a named type file",
        "EREMOTEIO 121 0 0 Remote I/O error",
        "EDQUOT 122 69 0 Disk quota exceeded",
        "ENOMEDIUM 123 0 0 No medium found",
        "EMEDIUMTYPE 124 0 0 Wrong medium type",
        "ECANCELED 125 89 105 Operation canceled",
        "ENOKEY 126 0 0 Required key not available",
        "EKEYEXPIRED 127 0 0 Key has expired",
        "EKEYREVOKED 128 0 0 Key has been revoked",
        "EKEYREJECTED 129 0 0 Key was rejected by service",
        "EOWNERDEAD 130 105 133 Owner died",
        "ENOTRECOVERABLE 131 104 127 State not recoverable",
        "ERFKILL 132 0 0 Operation not possible due to RF-kill",
        "EHWPOISON 133 0 0 Memory page has hardware error",
        "EPROCLIM 0 67 0 Too many processes",
        "EBADRPC 0 72 0 Malformed RPC structure",
        "ERPCMISMATCH 0 73 0 Wrong RPC version",
        "EPROGUNAVAIL 0 74 0 RPC program unavailable",
        "EPROGMISMATCH 0 75 0 Wrong program version",
        "EPROCUNAVAIL 0 76 0 No such procedure in the program",
        "EFTYPE 0 79 0 Wrong file type or format",
        "EAUTH 0 80 0 Authentication failed",
        "ENEEDAUTH 0 81 0 Authentication needed",
        "EPWROFF 0 82 0 Device is powered off",
        "EDEVERR 0 83 0 Device error",
        "EBADEXEC 0 85 0 Bad executable",
        "EBADARCH 0 86 0 Executable is for another processor",
        "ESHLIBVERS 0 87 0 Wrong version of a shared library",
        "EBADMACHO 0 88 0 Malformed Mach-O file",
        "ENOATTR 0 93 0 No such attribute",
        "ENOPOLICY 0 103 0 No such policy",
        "EQFULL 0 106 0 Output queue is full"
    };

    public static final ErrnoTable RUNNING = new ErrnoTable(System.getProperty("os.name", ""));

    private final Map<String, Integer> numbers = new HashMap<>();
    private final Map<Integer, String[]> rows = new HashMap<>();

    /** For a system as {@code os.name} has it. */
    public ErrnoTable(String system) {
        int column = system.startsWith("Windows") ? 3 : system.startsWith("Mac") ? 2 : 1;
        for (String row : ROWS) {
            String[] words = row.split(" ", 5);
            int number = Integer.parseInt(words[column]);
            if (number != 0) {
                numbers.put(words[0], number);
                rows.putIfAbsent(number, words);
            }
        }
    }

    /** For a name that the system lacks, a number that no call leaves, even when negated. */
    public int number(String name) {
        return numbers.getOrDefault(name, Integer.MIN_VALUE);
    }

    /** Null for a number that has no name. */
    public String name(int number) {
        return rows.containsKey(number) ? rows.get(number)[0] : null;
    }

    public String text(int number) {
        return rows.containsKey(number) ? rows.get(number)[4] : number == 0 ? "Success" : "Unknown error " + number;
    }
}
