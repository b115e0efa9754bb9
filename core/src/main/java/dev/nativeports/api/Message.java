package dev.nativeports.api;

import dev.nativeports.secret.Urls;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Text for people, in which whatever depends on the front end is still a {@link Hint}. */
public final class Message {
    /** Strings and hints. No string follows another, so that equal messages have equal parts. */
    private final List<Object> parts;

    private Message(List<Object> parts) {
        this.parts = parts;
    }

    /** Joins hints, other messages, and the text of anything else. No text is searched for markup. */
    public static Message of(Object... pieces) {
        List<Object> parts = new ArrayList<>();
        for (Object piece : pieces) {
            for (Object part : piece instanceof Message message ? message.parts : List.of(piece)) {
                int last = parts.size() - 1;
                if (part instanceof Hint) {
                    parts.add(part);
                } else if (last >= 0 && parts.get(last) instanceof String before) {
                    parts.set(last, before + part);
                } else {
                    parts.add(part.toString());
                }
            }
        }
        return new Message(parts);
    }

    /** As {@link #of}, with a separator between the pieces. */
    public static Message join(String separator, Collection<?> pieces) {
        List<Object> all = new ArrayList<>();
        for (Object piece : pieces) {
            if (!all.isEmpty()) {
                all.add(separator);
            }
            all.add(piece);
        }
        return of(all.toArray());
    }

    /** The text in a front end's syntax, without the password or token of any URL. */
    public String text(Syntax syntax) {
        StringBuilder text = new StringBuilder();
        for (Object part : parts) {
            text.append(part instanceof Hint hint ? hint.spell(syntax) : part);
        }
        return Urls.withoutSecrets(text.toString());
    }

    public List<Hint> hints() {
        return parts.stream()
                .filter(Hint.class::isInstance)
                .map(Hint.class::cast)
                .toList();
    }

    /** This message with every line but the first indented by two spaces. */
    public Message indented() {
        return new Message(parts.stream()
                .map(part -> part instanceof String text ? text.replace("\n", "\n  ") : part)
                .toList());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Message message && parts.equals(message.parts);
    }

    @Override
    public int hashCode() {
        return parts.hashCode();
    }

    @Override
    public String toString() {
        return text(Syntax.PLAIN);
    }
}
