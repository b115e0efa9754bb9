package nativeports.runtime.internal;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the bindings of a port need to know of one platform: sizes, offsets, functions and constants. A name holds the
 * types that the Java code relies on, so two builds that have a name in common can use each other's number.
 *
 * <p>After the header, each line is a name, {@code =}, a number, and perhaps symbols with spaces between them. A symbol
 * is a C name, and after {@code @} the version that the build saw. The first word of a name is its kind.
 */
public final class Layout {
    public static final String FILE = "layout";

    public static final String HEADER = "nativeports layout 2";

    /** A size or an offset. The next words are the class and the member. */
    public static final String MEMBER = "member ";

    /** A place in the JNI library's table, which needs the symbols; or {@link #BY_SYMBOL}. */
    public static final String FUNCTION = "function ";

    /** A variable, or a macro that makes a pointer, numbered as a function is. */
    public static final String VALUE = "value ";

    /** A function of a library that is opened only for it. The last word of the name is that library. */
    public static final String LATE = "late ";

    /** A slot through which the JNI library's own code calls the symbol. */
    public static final String IMPORT = "import ";

    /** An unsigned 32-bit constant with its top bit set. The next words are its value and perhaps its name as a {@code long}. */
    public static final String UNSIGNED = "unsigned ";

    /** The Java compiler has copied a constant into its users, so it can only be compared. */
    public static final String CONSTANT = "constant ";

    /** The number of what a platform lacks, or has with another type. */
    public static final long MISSING = -1;

    /** The number of what is looked up in the library. */
    public static final long BY_SYMBOL = -2;

    private final Map<String, LayoutLine> lines = new LinkedHashMap<>();

    private Layout() {}

    /** The layout that lies beside a descriptor. That of a port with no bindings from headers is empty. */
    public static Layout of(Descriptor descriptor) {
        return of(descriptor, FILE);
    }

    static Layout of(Descriptor descriptor, String file) {
        String resource = descriptor.resource(file);
        if (!descriptor.jar().has(resource)) {
            return new Layout();
        }
        try (InputStream in = descriptor.jar().open(resource)) {
            return read(in);
        } catch (IOException e) {
            throw unreadable(descriptor, file, e);
        }
    }

    public static Layout read(InputStream in) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
        String header = reader.readLine();
        if (!HEADER.equals(header)) {
            throw new IOException("it has another format");
        }
        Layout layout = new Layout();
        for (String line = reader.readLine(); line != null; line = reader.readLine()) {
            if (!line.contains("=")) {
                throw new IOException("a line has no value: " + line);
            }
            LayoutLine parsed = new LayoutLine(line);
            layout.lines.put(parsed.name, parsed);
        }
        return layout;
    }

    static UnsatisfiedLinkError unreadable(Descriptor descriptor, String file, IOException cause) {
        return new LoadErrorBuilder(descriptor.key(), "its layout cannot be read")
                .evidence(descriptor.jar() + ", " + descriptor.resource(file) + ": " + cause)
                .hint("build the jar again")
                .error();
    }

    /** Every line in order, those that are {@link #MISSING} too. */
    Collection<LayoutLine> lines() {
        return lines.values();
    }

    LayoutLine line(String name) {
        LayoutLine line = lines.get(name);
        return line == null ? LayoutLine.missing(name) : line;
    }

    /** What a complete copy of the library exports. */
    Set<String> symbols() {
        Set<String> all = new LinkedHashSet<>();
        for (LayoutLine line : lines()) {
            if (!line.name.startsWith(LATE)) {
                all.addAll(line.symbols());
            }
        }
        return all;
    }

    /** The names of one kind that both have, with different numbers. */
    List<String> differences(String kind, Layout other) {
        List<String> differing = new ArrayList<>();
        for (LayoutLine ours : lines()) {
            LayoutLine theirs = ours.name.startsWith(kind) ? other.lines.get(ours.name) : null;
            if (theirs != null && ours.exists() && theirs.exists() && ours.number() != theirs.number()) {
                differing.add(ours.name.substring(kind.length()).replaceFirst(" ", "."));
            }
        }
        return differing;
    }
}
