package dev.nativeports.ship;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The program that {@link LoadCheck} runs. It answers in files of its working folder, since libraries print what they like.
 * It may use no other class of the engine.
 */
public final class LoadProbe {
    /** Has the key of the port that is loading, and is deleted when all have loaded. */
    static final String CURRENT = "current.txt";

    static final String FAILURE = "failure.txt";

    /** What Linux lists as mapped into the process. */
    static final String MAPS = "maps.txt";

    private LoadProbe() {}

    /** Takes the runtime's loader class, then for each port its key and its bindings' class, or "-" for none. */
    public static void main(String[] arguments) throws IOException {
        ClassLoader loader = LoadProbe.class.getClassLoader();
        try {
            for (int i = 1; i < arguments.length; i += 2) {
                Files.writeString(Path.of(CURRENT), arguments[i]);
                Class.forName(arguments[0])
                        .getMethod("load", ClassLoader.class, String.class)
                        .invoke(null, loader, arguments[i]);
                if (!arguments[i + 1].equals("-")) {
                    Class.forName(arguments[i + 1]);
                }
            }
            Path maps = Path.of("/proc/self/maps");
            Files.write(Path.of(MAPS), Files.isReadable(maps) ? Files.readAllBytes(maps) : new byte[0]);
            Files.delete(Path.of(CURRENT));
        } catch (ReflectiveOperationException | LinkageError e) {
            boolean wrapped = e instanceof InvocationTargetException || e instanceof ExceptionInInitializerError;
            Throwable cause = wrapped && e.getCause() != null ? e.getCause() : e;
            Files.writeString(
                    Path.of(FAILURE),
                    cause instanceof UnsatisfiedLinkError ? String.valueOf(cause.getMessage()) : cause.toString());
        }
        // A library's exit handlers may wait for its threads.
        Runtime.getRuntime().halt(0);
    }
}
