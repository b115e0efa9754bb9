package dev.nativeports.api;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A failure that the user can act on: what happened, the evidence, and the fix. It is shown with no stack trace. */
public final class PortException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorKind kind;
    private final transient Message what;
    private final transient List<Message> evidence = new ArrayList<>();
    private final transient List<Message> hints = new ArrayList<>();
    private transient @Nullable FilePosition position;
    private transient @Nullable Supplier<List<Message>> costlyHints;

    public PortException(ErrorKind kind, String what) {
        this(kind, what, null);
    }

    public PortException(ErrorKind kind, String what, @Nullable Throwable cause) {
        this(kind, Message.of(what), cause);
    }

    public PortException(ErrorKind kind, Message what) {
        this(kind, what, null);
    }

    public PortException(ErrorKind kind, Message what, @Nullable Throwable cause) {
        super(cause);
        this.kind = kind;
        this.what = what;
    }

    /** A failed file operation. {@code action} completes "could not …". */
    public static PortException io(String action, IOException cause) {
        return new PortException(ErrorKind.IO, "could not " + action, cause)
                .evidence(cause.getClass().getSimpleName() + ": " + cause.getMessage())
                .hint("check that the path exists, that you may use it, and that the disk has room");
    }

    /** The same failure, to which evidence can be added while this one stays as it is. */
    public PortException copy() {
        PortException copy = new PortException(kind, what, this).evidence(evidence);
        copy.hints.addAll(hints);
        copy.position = position;
        copy.costlyHints = costlyHints;
        return copy;
    }

    /** One line, joined as by {@link Message#of}. */
    public PortException evidence(Object... line) {
        evidence.add(Message.of(line));
        return this;
    }

    /** Several lines, each a text or a {@link Message}. */
    public PortException evidence(Collection<?> lines) {
        lines.forEach(this::evidence);
        return this;
    }

    /** One fix, joined as by {@link Message#of}. */
    public PortException hint(Object... fix) {
        hints.add(Message.of(fix));
        return this;
    }

    /** Hints that are sought only if the failure is shown. They come last. */
    public PortException costlyHints(Supplier<List<Message>> search) {
        costlyHints = search;
        return this;
    }

    /** Says which line the failure is about, so that several can be put in order. The message already names it. */
    public PortException at(FilePosition where) {
        position = where;
        return this;
    }

    public Optional<FilePosition> position() {
        return Optional.ofNullable(position);
    }

    public ErrorKind kind() {
        return kind;
    }

    /** What happened, in words that suit any front end. */
    public String what() {
        return what.toString();
    }

    public Message summary() {
        return what;
    }

    public List<Message> details() {
        return List.copyOf(evidence);
    }

    /** The evidence, in words that suit any front end. */
    public List<String> evidenceLines() {
        return evidence.stream().map(Message::toString).toList();
    }

    public List<Message> hints() {
        if (costlyHints != null) {
            hints.addAll(costlyHints.get());
            costlyHints = null;
        }
        return List.copyOf(hints);
    }

    /** The whole failure: what happened, the evidence and the hints. */
    public Message message() {
        List<Message> lines = new ArrayList<>(List.of(what));
        evidence.forEach(line -> lines.add(line.indented()));
        hints().forEach(fix -> lines.add(Message.of("hint: ", fix.indented())));
        return Message.join("\n  ", lines);
    }

    @Override
    public String getMessage() {
        return message().toString();
    }
}
