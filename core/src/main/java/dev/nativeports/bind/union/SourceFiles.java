package dev.nativeports.bind.union;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Divides a port's members among files that a compiler and an IDE can take. Most ports need one. Otherwise the port's class
 * inherits its static members from numbered superclasses. It still declares the nested classes, since an import needs that.
 */
public final class SourceFiles {

    private static final Pattern WORD = Pattern.compile("[\\p{javaJavaIdentifierPart}]+");

    private final String packageName;
    private final String className;

    /** The superclasses, the farthest first. */
    private final List<Part> parts = new ArrayList<>();

    private final List<Part> holders = new ArrayList<>();
    private final Part port;

    /** By a nested class's name, the class that declares it. */
    private final Map<String, String> outers = new LinkedHashMap<>();

    /** One file: a top-level class, with what comes before its opening brace and what comes after. */
    public record SourceFile(String name, String imports, String head, String members) {}

    public SourceFiles(String packageName, String className, Members members) {
        this.packageName = packageName;
        this.className = className;
        port = new Part(className);
        String classes = nest(withoutCaseTwins(members.classes()));
        spread(members.superseded());
        List<Members.Piece> methods = members.methods();
        Part all = new Part(className);
        members.fields().forEach(all::add);
        methods.forEach(all::add);
        if (all.isWithinLimits() && all.text.length() + classes.length() <= Part.MOST_TEXT) {
            port.text.append(all.text);
        } else {
            // A class initialises its superclasses, so the fields, which may need code, come last.
            spread(methods);
            spread(members.fields());
        }
        port.text.append(classes);
    }

    /** The full names of the classes that declare nested classes, the port's first. */
    public List<String> outers() {
        return Stream.concat(Stream.of(className), outers.values().stream())
                .distinct()
                .map(name -> packageName + "." + name)
                .toList();
    }

    /** The files, the port's class first. */
    public List<SourceFile> write(String portName) {
        List<SourceFile> files = new ArrayList<>();
        String parent = "";
        for (Part part : parts) {
            String head = "/** Some of the members of {@link " + className + "}. Use them through that class. */\n"
                    + "@SuppressWarnings(\"all\")\npublic abstract class " + part.name + parent;
            files.add(file(part, head, start(part, "")));
            parent = " extends " + part.name;
        }
        for (Part holder : holders) {
            String head = "/** The members of some classes in {@link " + className + "}. */\n"
                    + "@SuppressWarnings(\"all\")\npublic final class " + holder.name;
            files.add(file(holder, head, "    private " + holder.name + "() {}\n"));
        }
        String head =
                "/** The C interface of " + portName + ". Using a function or a type of it loads the library. */\n"
                        + "// The annotation lets Loader.load take this class.\n"
                        + "@org.bytedeco.javacpp.annotation.Properties(inherit = org.bytedeco.javacpp.presets.javacpp.class)\n"
                        + "@SuppressWarnings(\"all\")\npublic final class " + className + parent;
        files.add(0, new SourceFile(className, "", head, start(port, "private ") + port.text));
        return files;
    }

    private static String start(Part part, String access) {
        return "    " + JavaClass.runtimeCheck(part.name) + "\n    " + JavaClass.initialiser(part.name) + "\n\n    "
                + access + part.name + "() {}\n\n";
    }

    private SourceFile file(Part part, String head, String start) {
        String imports = WORD.matcher(part.text)
                .results()
                .map(MatchResult::group)
                .filter(word -> !outers.getOrDefault(word, part.name).equals(part.name))
                .distinct()
                .sorted()
                .map(name -> "import " + packageName + "." + outers.get(name) + "." + name + ";\n")
                .collect(Collectors.joining());
        return new SourceFile(part.name, imports, head, start + part.text);
    }

    /**
     * A class whose name differs from an earlier one's only by case goes into a superclass. It keeps its name for programs,
     * and its file gets one that no file system confuses with the other's.
     */
    private List<Members.Nested> withoutCaseTwins(List<Members.Nested> classes) {
        Map<String, Integer> counts = new HashMap<>();
        List<Members.Nested> first = new ArrayList<>();
        for (Members.Nested nested : classes) {
            String name = nested.shape().name();
            int earlier = counts.merge(name.toLowerCase(Locale.ROOT), 1, Integer::sum) - 1;
            if (earlier == 0) {
                first.add(nested);
                outers.put(name, className);
            } else {
                Part part = earlier > parts.size() ? newPart() : parts.get(earlier - 1);
                part.text.append(nested.shape().text(nested.members()));
                outers.put(name, part.name);
            }
        }
        return first;
    }

    /** The text of the classes. Where it is too long for a file, the longest inherit their members from another file. */
    private String nest(List<Members.Nested> classes) {
        Map<String, String> texts = new LinkedHashMap<>();
        classes.forEach(
                nested -> texts.put(nested.shape().name(), nested.shape().text(nested.members())));
        long length = texts.values().stream().mapToLong(String::length).sum();
        List<Members.Nested> longest = classes.stream()
                .filter(nested -> nested.shape().base() == null)
                .sorted(Comparator.comparingInt(nested -> -nested.members().length()))
                .toList();
        for (int i = 0; i < longest.size() && length > Part.MOST_TEXT; i++) {
            JavaClass shape = longest.get(i).shape();
            String name = shape.name() + "$" + i;
            Members.Piece holder =
                    new Members.Piece(shape.holder(name, longest.get(i).members()), 0);
            if (holders.isEmpty() || !holders.get(holders.size() - 1).fits(holder)) {
                holders.add(new Part(className + "_Members" + (holders.size() + 1)));
            }
            Part last = holders.get(holders.size() - 1);
            last.add(holder);
            String stub = shape.text(last.name + "." + name, "");
            length += stub.length()
                    - Objects.requireNonNull(texts.put(shape.name(), stub)).length();
        }
        return String.join("", texts.values());
    }

    private void spread(List<Members.Piece> members) {
        Part part = null;
        for (Members.Piece member : members) {
            if (part == null || !part.fits(member)) {
                part = newPart();
            }
            part.add(member);
        }
    }

    private Part newPart() {
        parts.add(new Part(className + "_" + (parts.size() + 1)));
        return parts.get(parts.size() - 1);
    }
}
