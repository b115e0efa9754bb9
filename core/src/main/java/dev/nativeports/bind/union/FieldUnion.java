package dev.nativeports.bind.union;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import nativeports.runtime.internal.calls.UnsignedConstants;

/** Writes the fields of all platforms. One that differs between them is chosen at run time. */
final class FieldUnion {

    private final ApiUnion union;
    private final List<List<JavaField>> platforms;
    private final Set<String> names = new HashSet<>();
    private final List<Members.Piece> out = new ArrayList<>();
    private final List<JavaField> declared = new ArrayList<>();

    FieldUnion(ApiUnion union, List<List<JavaField>> platforms) {
        this.union = union;
        this.platforms = platforms;
        platforms.forEach(
                fields -> fields.forEach(field -> names.add(field.variable().name())));
    }

    List<Members.Piece> fields() {
        for (Variants<JavaField> all :
                Variants.group(platforms, field -> field.variable().name())) {
            for (Variants<JavaField> fields :
                    all.split(field -> field.variable().fieldFamily())) {
                JavaVariable wide = fields.byPlatform().values().stream()
                        .map(JavaField::variable)
                        .reduce(JavaVariable::widest)
                        .orElseThrow();
                String name = union.name(wide.name(), fields, all);
                if (wide.type().equals("int")
                        && fields.byPlatform().values().stream().anyMatch(JavaField::hasTopBit)) {
                    withTwin(fields, name);
                } else {
                    out.add(field(fields, fields.first().javadoc(), JavaVariable.of(wide.type(), name)));
                }
            }
        }
        return out;
    }

    private void withTwin(Variants<JavaField> fields, String name) {
        String twin = JavaField.twin(name, names::contains);
        names.add(twin);
        boolean small = fields.byPlatform().values().stream()
                .anyMatch(field -> field.hasTopBit()
                        && Objects.requireNonNull(field.wideValue()).intValue() >= UnsignedConstants.LEAST_SMALL);
        String note = "It is unsigned in C, and negative as an {@code int}. Use {@link #" + twin
                + "} in 64-bit masks and combinations"
                + (small
                        ? ", and for a 64-bit parameter, which cannot tell this one from a small negative number."
                        : ".");
        String javadoc = fields.first().javadoc();
        Members.Piece first = field(fields, Javadoc.extended(javadoc, note), JavaVariable.of("int", name));
        String twinNote = "{@link #" + name + "} as a {@code long}, with the value that it has in C.";
        Members.Piece second = field(fields, Javadoc.extended(javadoc, twinNote), JavaVariable.of("long", twin));
        out.add(new Members.Piece(first.text() + second.text(), first.code() + second.code()));
    }

    /** What {@link #fields} has declared. */
    List<JavaField> declared() {
        return declared;
    }

    private Members.Piece field(Variants<JavaField> fields, String javadoc, JavaVariable variable) {
        List<Variants<JavaField>> values = fields.split(field -> field.valueAs(variable));
        StringBuilder value = new StringBuilder();
        for (Variants<JavaField> other : values.subList(1, values.size())) {
            value.append(other.condition() + " ? (" + other.first().valueAs(variable) + ") : ");
        }
        value.append(fields.first().valueAs(variable));
        declared.add(new JavaField(javadoc, variable, value.toString(), null));
        return new Members.Piece(
                javadoc + "    public static final " + variable.type() + " " + variable.name() + " = " + value + ";\n",
                JavaField.isLiteral(value) ? 0 : value.length());
    }
}
