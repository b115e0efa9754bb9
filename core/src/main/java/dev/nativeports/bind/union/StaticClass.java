package dev.nativeports.bind.union;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A class of static members that names every type in full. What one file cannot hold, it inherits from numbered superclasses.
 *
 * @param javadoc one line of text
 * @param loads whether using it loads the port
 */
public record StaticClass(String name, String javadoc, boolean isPublic, boolean loads) {
    /**
     * The files, its own first.
     *
     * @param fields each with its value, which may be a constant of the same name in another class
     * @param methods for each platform of the union
     * @param nested the text of its nested classes
     */
    public List<SourceFiles.SourceFile> write(
            ApiUnion union, List<Field> fields, List<List<JavaMethod>> methods, String nested) {
        List<Part> parts = new ArrayList<>(List.of(new Part(name + "_1")));
        for (Members.Piece member : Stream.concat(fields.stream().map(Field::piece), union.statics(methods).stream())
                .toList()) {
            if (!parts.get(parts.size() - 1).fits(member)) {
                parts.add(new Part(name + "_" + (parts.size() + 1)));
            }
            parts.get(parts.size() - 1).add(member);
        }
        boolean alone = parts.size() == 1 && parts.get(0).text.length() + nested.length() <= Part.MOST_TEXT;
        List<SourceFiles.SourceFile> files = new ArrayList<>();
        String parent = "";
        for (Part part : alone ? List.<Part>of() : parts) {
            files.add(file(
                    part.name,
                    "Some of the members of {@link " + name + "}. Use them through that class.",
                    "abstract",
                    parent,
                    part.text));
            parent = " extends " + part.name;
        }
        files.add(0, file(name, javadoc, "final", parent, (alone ? parts.get(0).text : "") + nested));
        return files;
    }

    /** A field that stands for one of the port's class, or for an enum's constant. */
    public record Field(JavaField original, String type, String value) {
        private Members.Piece piece() {
            boolean constant = type.equals(original.variable().type()) && JavaField.isLiteral(original.value());
            return new Members.Piece(
                    original.javadoc() + "    public static final " + type + " "
                            + original.variable().name() + " = " + value + ";\n",
                    constant ? 0 : CODE_TO_COPY);
        }
    }

    /** The bytes of the two instructions that copy a field. */
    private static final int CODE_TO_COPY = 6;

    private SourceFiles.SourceFile file(String own, String text, String kind, String parent, CharSequence members) {
        String head = "/** " + text + " */\n@SuppressWarnings(\"all\")\n" + (isPublic ? "public " : "") + kind
                + " class " + own + parent;
        String start =
                loads ? "    " + JavaClass.runtimeCheck(own) + "\n    " + JavaClass.initialiser(own) + "\n\n" : "";
        return new SourceFiles.SourceFile(
                own, "", head, start + "    " + (kind.equals("final") ? "private " : "") + own + "() {}\n\n" + members);
    }
}
