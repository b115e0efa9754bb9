package nativeports.runtime.internal.calls;

import java.io.File;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationTargetException;
import nativeports.runtime.SavedErrors;
import nativeports.runtime.internal.ClassPathEntry;

/** Connects this runtime's ports, and {@code Errno}, to the error codes that all plugin versions share. */
@SuppressWarnings("NullAway")
public final class ErrorCodes {
    /**
     * Release 2's bindings and its {@code Errno} use a {@code SavedErrors} in another package, and cannot be redirected. Where
     * the class path has that one, everyone shares it instead. Otherwise this is null.
     */
    private static final Class<?> RELEASED = find(ErrorCodes.class.getClassLoader());

    /** Only Windows has a second code, and asking for it is a native call. */
    private static final boolean HAS_LAST_ERROR = File.separatorChar == '\\';

    private static volatile WeakReference<ClassLoader> checked = new WeakReference<>(null);

    private static volatile long hooks;

    private ErrorCodes() {}

    /** As {@link SavedErrors#hooks}. The native linker must be loaded. */
    public static long hooks() {
        hooks = link();
        return hooks;
    }

    private static long link() {
        Class<?> shared = RELEASED == null ? SavedErrors.class : RELEASED;
        synchronized (shared) {
            if (!isLinked()) {
                registerNatives(shared, shared.getClassLoader() != ErrorCodes.class.getClassLoader());
            }
            return RELEASED == null ? SavedErrors.hooks() : (Long) callReleased("hooks");
        }
    }

    public static int errno() {
        int code = savedErrno();
        requireNoHiddenStore();
        return code;
    }

    public static int lastError() {
        int code = savedLastError();
        requireNoHiddenStore();
        return code;
    }

    /** Both codes, for {@link #restore}. They are 0 until a port has loaded. */
    static long both() {
        if (hooks == 0) {
            return 0;
        }
        long last = HAS_LAST_ERROR ? savedLastError() : 0;
        return last << Integer.SIZE | Integer.toUnsignedLong(savedErrno());
    }

    /** The codes belong to the system's thread, and a virtual thread that had to wait may now be on another. */
    static void restore(long codes) {
        if (both() != codes) {
            save(hooks, (int) codes, (int) (codes >> Integer.SIZE));
        }
    }

    private static int savedErrno() {
        return RELEASED == null ? SavedErrors.errno() : (Integer) callReleased("errno");
    }

    private static int savedLastError() {
        return RELEASED == null ? SavedErrors.lastError() : (Integer) callReleased("lastError");
    }

    private static native void save(long hooks, int error, int last);

    private static boolean isLinked() {
        try {
            return RELEASED == null ? SavedErrors.isLinked() : (Long) callReleased("hooks") != 0;
        } catch (UnsatisfiedLinkError e) {
            return false;
        }
    }

    private static Object callReleased(String method) {
        try {
            return RELEASED.getMethod(method).invoke(null);
        } catch (ReflectiveOperationException e) {
            if (e instanceof InvocationTargetException && e.getCause() instanceof Error) {
                throw (Error) e.getCause();
            }
            throw new LinkageError(e.toString(), e);
        }
    }

    /** Release 2's bindings in a child class loader save their codes where this class cannot see them. */
    private static void requireNoHiddenStore() {
        ClassLoader application = Thread.currentThread().getContextClassLoader();
        if (RELEASED == null && application != null && application != checked.get()) {
            Class<?> hidden = application == ErrorCodes.class.getClassLoader() ? null : find(application);
            if (hidden != null) {
                throw new IllegalStateException("Errno cannot see the calls of " + ClassPathEntry.placeOf(hidden)
                        + ", which is in another class loader: build that jar again with this version of the plugin");
            }
            checked = new WeakReference<>(application);
        }
    }

    private static Class<?> find(ClassLoader loader) {
        try {
            return Class.forName("nativeports.runtime.v2.calls.SavedErrors", false, loader);
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    /** With {@code pin} this class is never unloaded, since one in a parent class loader then calls into its library. */
    private static native void registerNatives(Class<?> shared, boolean pin);
}
