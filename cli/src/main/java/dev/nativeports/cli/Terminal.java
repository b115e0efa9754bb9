package dev.nativeports.cli;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.api.Syntax;
import java.io.Console;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi;

/** The log of a command. Results go to standard output, and all else to standard error. */
final class Terminal implements Log {
    private static final int PROGRESS_WIDTH = 78;

    /** What goes to standard output. */
    enum Output {
        /** Nothing: the command makes files, or runs a program. */
        NONE,
        TEXT,
        JSON
    }

    private final Syntax syntax;
    private final Output output;
    private final boolean quiet;
    private final boolean verbose;
    private final boolean interactive;
    private final List<String> messages = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private int progressShown;

    Terminal(Syntax syntax, Output output, boolean quiet, boolean verbose) {
        this.syntax = syntax;
        this.output = output;
        this.quiet = quiet;
        this.verbose = verbose;
        this.interactive = !quiet && output != Output.JSON && isTerminal();
    }

    /** On Windows, picocli takes any pipe or file for a terminal if {@code TERM} is set, as it is in Git's bash. */
    static void colourOnlyOnATerminal() {
        if (!isTerminal() && System.getenv("CLICOLOR_FORCE") == null) {
            System.getProperties().putIfAbsent("picocli.ansi", "false");
        }
    }

    /** Whether standard input and output are one that can do more than print. JDK 22 to 24 have a console even if not. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && !"dumb".equals(System.getenv("TERM"))
                    && (Runtime.version().feature() < 22
                            || (Boolean) Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    @Override
    public Syntax syntax() {
        return syntax;
    }

    @Override
    public boolean showsProgress() {
        return interactive;
    }

    @Override
    public void debug(String message) {
        if (verbose) {
            print(System.err, message);
        }
    }

    @Override
    public synchronized void info(String message) {
        if (output == Output.JSON) {
            messages.add(message);
        } else if (output == Output.TEXT) {
            print(System.out, message);
        } else {
            waiting(message);
        }
    }

    @Override
    public void waiting(String message) {
        if (!quiet) {
            print(System.err, message);
        }
    }

    @Override
    public synchronized void warn(String message) {
        warnings.add(message);
        print(System.err, label("yellow", "warning:") + " " + message);
    }

    /** On a terminal, each takes the place of the one before. */
    @Override
    public synchronized void progress(String message) {
        if (verbose || !interactive) {
            debug(message);
            return;
        }
        clearProgress();
        String text = message.replaceAll("\\p{Cntrl}", " ");
        progressShown = Math.min(text.length(), PROGRESS_WIDTH);
        System.out.print(text.substring(0, progressShown));
        System.out.flush();
    }

    synchronized void clearProgress() {
        if (progressShown > 0) {
            System.out.print("\r" + " ".repeat(progressShown) + "\r");
            System.out.flush();
            progressShown = 0;
        }
    }

    /** {@code document} is the goal's own JSON, and {@code files} are what it wrote. */
    synchronized void finish(@Nullable String document, List<Path> files, @Nullable PortException failure) {
        clearProgress();
        if (failure != null) {
            print(System.err, label("red", "error:") + " " + failure.message().text(syntax()));
            if (verbose && failure.kind() == ErrorKind.INTERNAL && failure.getCause() != null) {
                StringWriter trace = new StringWriter();
                failure.getCause().printStackTrace(new PrintWriter(trace));
                print(System.err, spell(trace));
            }
        }
        if (output == Output.JSON) {
            System.out.writeBytes(new JsonResult(document, files, messages, warnings, failure).bytes(syntax));
        }
        System.out.flush();
    }

    /** picocli heeds {@code NO_COLOR} and {@code CLICOLOR_FORCE}. */
    private static String label(String colour, String text) {
        return Ansi.AUTO.string("@|bold," + colour + " " + text + "|@");
    }

    private synchronized void print(PrintStream stream, String message) {
        clearProgress();
        stream.println(message);
    }
}
