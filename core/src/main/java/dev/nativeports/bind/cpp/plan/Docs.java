package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.model.Place;
import dev.nativeports.bind.emit.Comments;
import dev.nativeports.format.c.Origin;
import java.util.Objects;

/** The Javadoc of a declaration: its header's comment, and how C++ has it. */
final class Docs {
    private final Comments comments = new Comments();

    String of(Place place, String declaration) {
        return of(place, place.line(), declaration);
    }

    String of(Place place, int line, String declaration) {
        return comments.javadoc(new Origin(Objects.requireNonNullElse(place.file(), ""), line), declaration, "");
    }
}
