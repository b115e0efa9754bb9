package dev.nativeports.bind.cpp.read;

import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppFunction.Mark;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.CppVariable;
import dev.nativeports.bind.cpp.model.Place;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** What one run of the reader has listed, with its numbers turned back into types and files. */
final class Listing {
    private final List<String> files;
    private final List<CppType> types = new ArrayList<>();
    private final Spellings spellings = new Spellings();
    private final List<Line> lines = new ArrayList<>();

    Listing(String output, List<String> files) {
        this.files = files;
        output.lines().map(Line::parse).forEach(line -> {
            if (line.tag().equals("type")) {
                types.add(describe(line));
            } else {
                lines.add(line);
            }
        });
    }

    List<CppType> types() {
        return types;
    }

    List<Line> lines() {
        return lines;
    }

    List<Line> lines(String tag) {
        return lines.stream().filter(line -> line.tag().equals(tag)).toList();
    }

    List<String> errors() {
        return lines("error").stream().map(line -> line.text("text")).toList();
    }

    CppType type(Line line) {
        return type(line, "type").orElseThrow();
    }

    Optional<CppType> type(Line line, String key) {
        return Optional.of((int) line.number(key)).filter(number -> number >= 0).map(types::get);
    }

    Place place(Line line) {
        int file = (int) line.number("file");
        return new Place(
                line.text("name"),
                List.copyOf(line.all("namespace")),
                file < 0 || file >= files.size() ? null : files.get(file),
                (int) line.number("line"),
                line.has("private")
                        ? Place.Access.PRIVATE
                        : line.has("protected") ? Place.Access.PROTECTED : Place.Access.PUBLIC);
    }

    CppVariable variable(Line line) {
        Object value = line.has("string") ? line.text("string") : null;
        if (line.has("integer")) {
            value = line.number("integer");
        } else if (line.has("real")) {
            value = Double.longBitsToDouble(line.number("real"));
        }
        return new CppVariable(
                place(line).named(line.text("path") + line.text("name")), type(line), line.has("static"), value);
    }

    CppFunction function(Line line) {
        Set<Mark> marks = EnumSet.noneOf(Mark.class);
        EnumSet.allOf(Mark.class).stream()
                .filter(mark -> line.has(mark.name().toLowerCase(Locale.ROOT)))
                .forEach(marks::add);
        if (line.number("refQualifier") != 0) {
            marks.add(line.number("refQualifier") == 1 ? Mark.FOR_LVALUES : Mark.FOR_RVALUES);
        }
        List<CppFunction.Parameter> parameters = IntStream.range(
                        0, line.all("parameter").size())
                .mapToObj(i -> new CppFunction.Parameter(
                        line.all("parameter").get(i),
                        line.all("written").get(i),
                        line.all("declared").get(i)))
                .toList();
        return new CppFunction(
                line.text("id"),
                CppFunction.Kind.valueOf(line.text("kind")),
                place(line),
                marks,
                type(line, "type").orElse(null),
                line.text("result"),
                parameters,
                templateParameters(line),
                line.has("symbol") && !line.has("used") ? line.text("symbol") : null,
                null);
    }

    static List<CppFunction.Parameter> templateParameters(Line line) {
        return IntStream.range(0, line.all("isType").size())
                .mapToObj(i -> new CppFunction.Parameter(
                        line.all("templateParameter").get(i),
                        line.all("isType").get(i).equals("1") ? "" : "auto",
                        line.all("templateDeclared").get(i)))
                .toList();
    }

    private CppType describe(Line line) {
        List<CppType> parts = line.all("part").stream()
                .map(Integer::parseInt)
                .map(number -> number < 0 ? CppType.VALUE : types.get(number))
                .toList();
        return new CppType(
                CppType.Kind.valueOf(line.text("kind")),
                spellings.correct(line.text("spelling"), parts, line.has("instance")),
                line.has("const"),
                line.number("size"),
                parts,
                line.has("variadic"),
                line.has("outer") ? named(line) : null);
    }

    private CppType.Named named(Line line) {
        List<CppType.Enumerator> enumerators = IntStream.range(
                        0, line.all("constant").size())
                .mapToObj(i -> new CppType.Enumerator(
                        line.all("constant").get(i),
                        Long.parseLong(line.all("value").get(i)),
                        Integer.parseInt(line.all("at").get(i))))
                .toList();
        return new CppType.Named(
                place(line),
                type(line, "outer").orElse(null),
                line.has("instance"),
                line.has("unnamed"),
                line.text("keyword"),
                line.has("scoped"),
                line.text("text"),
                enumerators);
    }
}
