package nativeports;

import nativeports.runtime.internal.ErrnoTable;
import nativeports.runtime.internal.calls.ErrorCodes;

/**
 * The error codes that this thread's last call of a C function left, whichever port it was to. They are set to 0 before
 * each call and saved straight after it, so nothing that the JVM does changes them.
 *
 * <p>They belong to the system's thread. On a virtual thread, read them before anything that may block or yield, such as
 * I/O, a lock or a sleep.
 *
 * <p>The constants have the running platform's values, so they cannot be {@code case} labels. One that the platform lacks
 * is {@link Integer#MIN_VALUE}.
 */
public final class Errno {
    public static final int E2BIG = of("E2BIG");
    public static final int EACCES = of("EACCES");
    public static final int EADDRINUSE = of("EADDRINUSE");
    public static final int EADDRNOTAVAIL = of("EADDRNOTAVAIL");
    public static final int EADV = of("EADV");
    public static final int EAFNOSUPPORT = of("EAFNOSUPPORT");
    public static final int EAGAIN = of("EAGAIN");
    public static final int EALREADY = of("EALREADY");
    public static final int EAUTH = of("EAUTH");
    public static final int EBADARCH = of("EBADARCH");
    public static final int EBADE = of("EBADE");
    public static final int EBADEXEC = of("EBADEXEC");
    public static final int EBADF = of("EBADF");
    public static final int EBADFD = of("EBADFD");
    public static final int EBADMACHO = of("EBADMACHO");
    public static final int EBADMSG = of("EBADMSG");
    public static final int EBADR = of("EBADR");
    public static final int EBADRPC = of("EBADRPC");
    public static final int EBADRQC = of("EBADRQC");
    public static final int EBADSLT = of("EBADSLT");
    public static final int EBFONT = of("EBFONT");
    public static final int EBUSY = of("EBUSY");
    public static final int ECANCELED = of("ECANCELED");
    public static final int ECHILD = of("ECHILD");
    public static final int ECHRNG = of("ECHRNG");
    public static final int ECOMM = of("ECOMM");
    public static final int ECONNABORTED = of("ECONNABORTED");
    public static final int ECONNREFUSED = of("ECONNREFUSED");
    public static final int ECONNRESET = of("ECONNRESET");
    public static final int EDEADLK = of("EDEADLK");
    public static final int EDEADLOCK = of("EDEADLOCK");
    public static final int EDESTADDRREQ = of("EDESTADDRREQ");
    public static final int EDEVERR = of("EDEVERR");
    public static final int EDOM = of("EDOM");
    public static final int EDOTDOT = of("EDOTDOT");
    public static final int EDQUOT = of("EDQUOT");
    public static final int EEXIST = of("EEXIST");
    public static final int EFAULT = of("EFAULT");
    public static final int EFBIG = of("EFBIG");
    public static final int EFTYPE = of("EFTYPE");
    public static final int EHOSTDOWN = of("EHOSTDOWN");
    public static final int EHOSTUNREACH = of("EHOSTUNREACH");
    public static final int EHWPOISON = of("EHWPOISON");
    public static final int EIDRM = of("EIDRM");
    public static final int EILSEQ = of("EILSEQ");
    public static final int EINPROGRESS = of("EINPROGRESS");
    public static final int EINTR = of("EINTR");
    public static final int EINVAL = of("EINVAL");
    public static final int EIO = of("EIO");
    public static final int EISCONN = of("EISCONN");
    public static final int EISDIR = of("EISDIR");
    public static final int EISNAM = of("EISNAM");
    public static final int EKEYEXPIRED = of("EKEYEXPIRED");
    public static final int EKEYREJECTED = of("EKEYREJECTED");
    public static final int EKEYREVOKED = of("EKEYREVOKED");
    public static final int EL2HLT = of("EL2HLT");
    public static final int EL2NSYNC = of("EL2NSYNC");
    public static final int EL3HLT = of("EL3HLT");
    public static final int EL3RST = of("EL3RST");
    public static final int ELIBACC = of("ELIBACC");
    public static final int ELIBBAD = of("ELIBBAD");
    public static final int ELIBEXEC = of("ELIBEXEC");
    public static final int ELIBMAX = of("ELIBMAX");
    public static final int ELIBSCN = of("ELIBSCN");
    public static final int ELNRNG = of("ELNRNG");
    public static final int ELOOP = of("ELOOP");
    public static final int EMEDIUMTYPE = of("EMEDIUMTYPE");
    public static final int EMFILE = of("EMFILE");
    public static final int EMLINK = of("EMLINK");
    public static final int EMSGSIZE = of("EMSGSIZE");
    public static final int EMULTIHOP = of("EMULTIHOP");
    public static final int ENAMETOOLONG = of("ENAMETOOLONG");
    public static final int ENAVAIL = of("ENAVAIL");
    public static final int ENEEDAUTH = of("ENEEDAUTH");
    public static final int ENETDOWN = of("ENETDOWN");
    public static final int ENETRESET = of("ENETRESET");
    public static final int ENETUNREACH = of("ENETUNREACH");
    public static final int ENFILE = of("ENFILE");
    public static final int ENOANO = of("ENOANO");
    public static final int ENOATTR = of("ENOATTR");
    public static final int ENOBUFS = of("ENOBUFS");
    public static final int ENOCSI = of("ENOCSI");
    public static final int ENODATA = of("ENODATA");
    public static final int ENODEV = of("ENODEV");
    public static final int ENOENT = of("ENOENT");
    public static final int ENOEXEC = of("ENOEXEC");
    public static final int ENOKEY = of("ENOKEY");
    public static final int ENOLCK = of("ENOLCK");
    public static final int ENOLINK = of("ENOLINK");
    public static final int ENOMEDIUM = of("ENOMEDIUM");
    public static final int ENOMEM = of("ENOMEM");
    public static final int ENOMSG = of("ENOMSG");
    public static final int ENONET = of("ENONET");
    public static final int ENOPKG = of("ENOPKG");
    public static final int ENOPOLICY = of("ENOPOLICY");
    public static final int ENOPROTOOPT = of("ENOPROTOOPT");
    public static final int ENOSPC = of("ENOSPC");
    public static final int ENOSR = of("ENOSR");
    public static final int ENOSTR = of("ENOSTR");
    public static final int ENOSYS = of("ENOSYS");
    public static final int ENOTBLK = of("ENOTBLK");
    public static final int ENOTCONN = of("ENOTCONN");
    public static final int ENOTDIR = of("ENOTDIR");
    public static final int ENOTEMPTY = of("ENOTEMPTY");
    public static final int ENOTNAM = of("ENOTNAM");
    public static final int ENOTRECOVERABLE = of("ENOTRECOVERABLE");
    public static final int ENOTSOCK = of("ENOTSOCK");
    public static final int ENOTSUP = of("ENOTSUP");
    public static final int ENOTTY = of("ENOTTY");
    public static final int ENOTUNIQ = of("ENOTUNIQ");
    public static final int ENXIO = of("ENXIO");
    public static final int EOPNOTSUPP = of("EOPNOTSUPP");
    public static final int EOVERFLOW = of("EOVERFLOW");
    public static final int EOWNERDEAD = of("EOWNERDEAD");
    public static final int EPERM = of("EPERM");
    public static final int EPFNOSUPPORT = of("EPFNOSUPPORT");
    public static final int EPIPE = of("EPIPE");
    public static final int EPROCLIM = of("EPROCLIM");
    public static final int EPROCUNAVAIL = of("EPROCUNAVAIL");
    public static final int EPROGMISMATCH = of("EPROGMISMATCH");
    public static final int EPROGUNAVAIL = of("EPROGUNAVAIL");
    public static final int EPROTO = of("EPROTO");
    public static final int EPROTONOSUPPORT = of("EPROTONOSUPPORT");
    public static final int EPROTOTYPE = of("EPROTOTYPE");
    public static final int EPWROFF = of("EPWROFF");
    public static final int EQFULL = of("EQFULL");
    public static final int ERANGE = of("ERANGE");
    public static final int EREMCHG = of("EREMCHG");
    public static final int EREMOTE = of("EREMOTE");
    public static final int EREMOTEIO = of("EREMOTEIO");
    public static final int ERESTART = of("ERESTART");
    public static final int ERFKILL = of("ERFKILL");
    public static final int EROFS = of("EROFS");
    public static final int ERPCMISMATCH = of("ERPCMISMATCH");
    public static final int ESHLIBVERS = of("ESHLIBVERS");
    public static final int ESHUTDOWN = of("ESHUTDOWN");
    public static final int ESOCKTNOSUPPORT = of("ESOCKTNOSUPPORT");
    public static final int ESPIPE = of("ESPIPE");
    public static final int ESRCH = of("ESRCH");
    public static final int ESRMNT = of("ESRMNT");
    public static final int ESTALE = of("ESTALE");
    public static final int ESTRPIPE = of("ESTRPIPE");
    public static final int ETIME = of("ETIME");
    public static final int ETIMEDOUT = of("ETIMEDOUT");
    public static final int ETOOMANYREFS = of("ETOOMANYREFS");
    public static final int ETXTBSY = of("ETXTBSY");
    public static final int EUCLEAN = of("EUCLEAN");
    public static final int EUNATCH = of("EUNATCH");
    public static final int EUSERS = of("EUSERS");
    public static final int EWOULDBLOCK = of("EWOULDBLOCK");
    public static final int EXDEV = of("EXDEV");
    public static final int EXFULL = of("EXFULL");

    private Errno() {}

    /** C's {@code errno}, or 0 if the call did not set it. */
    public static int get() {
        return ErrorCodes.errno();
    }

    /** What {@code GetLastError} gave on Windows, and 0 elsewhere. */
    public static int lastError() {
        return ErrorCodes.lastError();
    }

    /** The name of a value, such as {@code "ENOENT"}, or its digits if it has none. */
    public static String name(int errno) {
        String name = ErrnoTable.RUNNING.name(errno);
        return name == null ? Integer.toString(errno) : name;
    }

    /** What a value means, such as {@code "No such file or directory"}. It is English in every locale. */
    public static String text(int errno) {
        return ErrnoTable.RUNNING.text(errno);
    }

    private static int of(String name) {
        return ErrnoTable.RUNNING.number(name);
    }
}
