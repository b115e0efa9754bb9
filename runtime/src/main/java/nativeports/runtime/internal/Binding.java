package nativeports.runtime.internal;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Joins a port's classes to the native files of the running platform. The classes hold no size, offset or address, but
 * ask for each by its place in the layout of their own build. Generated code calls this.
 */
public final class Binding {
    /** The build of each class that holds a port's native methods. */
    private static final ClassValue<AtomicReference<String>> BUILDS = new ClassValue<AtomicReference<String>>() {
        @Override
        protected AtomicReference<String> computeValue(Class<?> type) {
            return new AtomicReference<>();
        }
    };

    private final String key;
    private final List<String> builtFor;
    private final Descriptor descriptor;
    private final LoadedPort port;
    private final IndexedLayout running;
    private final IndexedLayout ofClasses;

    /** The running platform's layout, where the classes are of another build and so have other places. */
    private final Optional<Layout> byName;

    /**
     * Loads the port's libraries and its JNI library.
     *
     * @param natives the class with the native methods
     * @param build the id that its native files carry too
     * @param platforms those of that build, with spaces between them
     * @param systemLoad calls {@code System.load} from that class, as the JVM gives a library to its caller's loader
     * @throws UnsatisfiedLinkError with the reason and the fix
     */
    public Binding(Class<?> natives, String key, String build, String platforms, Consumer<String> systemLoad) {
        this.key = key;
        builtFor = Arrays.asList(platforms.split(" ", -1));
        ClassLoader loader = PortLoader.loaderOf(natives);
        descriptor = PortLoader.choose(loader, key);
        boolean own = descriptor.get("build").equals(Optional.of(build));
        if (!descriptor.isOurs() && !descriptor.has("disabled")) {
            throw BindingsBuild.otherPlugin(
                    key, ClassPathEntry.placeOf(natives), descriptor.jar().toString());
        }
        if (!own && !descriptor.has("disabled") && builtFor.contains(descriptor.platform())) {
            throw BindingsBuild.failure(
                            key,
                            ClassPathEntry.placeOf(natives),
                            descriptor.jar().toString())
                    .evidence("the classes are from the first, and the native files from the second")
                    .error();
        }
        port = PortLoader.require(descriptor);
        running = IndexedLayout.of(descriptor);
        byName = own ? Optional.empty() : Optional.of(Layout.of(descriptor));
        ofClasses = own ? running : layoutOfClasses(natives, build, byName.get());
        if (running.size() == 0 && descriptor.has("base")) {
            // A preset's JNI_OnLoad needs JavaCPP's classes.
            JavaCppBase.start(descriptor);
        }
        // JNI_OnLoad may initialise other classes of the port, which then join.
        BUILDS.get(natives).set(build);
        PortLoader.attach(descriptor, port, systemLoad);
    }

    /** Loads the port for one of its classes, which must be of the same build as the native methods. */
    public static void join(Class<?> type, Class<?> natives, String key, String build) {
        try {
            Class.forName(natives.getName(), true, natives.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
        if (!build.equals(BUILDS.get(natives).get())) {
            throw BindingsBuild.failure(key, ClassPathEntry.placeOf(natives), ClassPathEntry.placeOf(type))
                    .evidence(type.getName() + " is only in the second")
                    .error();
        }
    }

    /** The place of the running platform among those of the classes. The first stands in for one that they lack. */
    public int platform() {
        return Math.max(0, builtFor.indexOf(descriptor.platform()));
    }

    /** How many numbers the classes can ask for. */
    public int size() {
        return ofClasses.size();
    }

    /**
     * A size, an offset, or a place in one of the JNI library's tables.
     *
     * @throws UnsupportedOperationException if the running platform lacks the declaration
     */
    public long number(int index) {
        return existing(index).number();
    }

    /**
     * C's values of the constants that the classes hold as negative numbers, each with the name of the {@code long} that
     * has it. That name is empty for a dependency's constant.
     */
    public Map<Long, String> unsigned() {
        Map<Long, String> twins = new HashMap<>();
        for (LayoutLine line : ofClasses.all(Layout.UNSIGNED)) {
            String[] words = line.nameWords();
            twins.put(Long.parseLong(words[1]), words.length > 2 ? words[2] : "");
        }
        return twins;
    }

    /** Lets JavaCPP's {@code Loader} tell the sizes and offsets of the structs that these classes declare. */
    public void describeStructs(String... outers) {
        StructOffsets.register(this, descriptor.jar().loader(), outers);
    }

    /** The addresses that the JNI library's own code calls, by slot. One that the library lacks is 0. */
    public long[] imports() {
        List<LayoutLine> lines = running.all(Layout.IMPORT);
        long[] addresses = new long[lines.size()];
        int count = 0;
        for (LayoutLine line : lines) {
            if (line.exists()) {
                addresses[(int) line.number()] = port.address(line.symbols().get(0));
                count++;
            }
        }
        return Arrays.copyOf(addresses, count);
    }

    /** Whether {@link #address} would succeed. */
    public boolean has(int index) {
        LayoutLine line = here(ofClasses.line(index));
        for (String symbol : line.symbols()) {
            if (port.address(symbol) == 0) {
                return false;
            }
        }
        return line.exists();
    }

    /**
     * The address of a function or variable of the library, or 0 if it is in the JNI library.
     *
     * @throws UnsatisfiedLinkError if the library that is loaded lacks it, or something that it uses
     */
    public long address(int index) {
        LayoutLine line = existing(index);
        if (line.name.startsWith(Layout.LATE)) {
            return late(
                    line.name.substring(line.name.lastIndexOf(' ') + 1),
                    line.symbols().get(0));
        }
        long address = 0;
        for (String symbol : line.symbols()) {
            address = port.address(symbol);
            if (address == 0) {
                throw lacks(symbol);
            }
        }
        return line.number() == Layout.BY_SYMBOL ? address : 0;
    }

    /** The sizes and offsets that the running platform has for the classes' structs. */
    List<LayoutLine> members() {
        return ofClasses.all(Layout.MEMBER).stream()
                .map(this::here)
                .filter(LayoutLine::exists)
                .collect(Collectors.toList());
    }

    /** What the running platform has for a line of the classes' layout. */
    private LayoutLine here(LayoutLine line) {
        return byName.isPresent() ? byName.get().line(line.name) : line;
    }

    private LayoutLine existing(int index) {
        LayoutLine line = here(ofClasses.line(index));
        if (!line.exists()) {
            String lack = " lacks " + line.subject() + " or has it with other types";
            throw new UnsupportedOperationException(
                    builtFor.contains(descriptor.platform())
                            ? "on " + descriptor.platform() + ", " + key + lack
                            : origin() + ", which" + lack + ". " + fix() + ".");
        }
        return line;
    }

    private UnsatisfiedLinkError lacks(String symbol) {
        return new UnsatisfiedLinkError(key + " has no " + symbol + " in "
                + port.libraries().stream().map(Path::toString).collect(Collectors.joining(" or "))
                + port.version().map(version -> ", version " + version).orElse("")
                + ". Install "
                + descriptor.get("version").map(built -> "version " + built).orElse("the build's version")
                + " or later, which the bindings were made for.");
    }

    private long late(String library, String symbol) {
        long address;
        try {
            address = Linker.symbol(Linker.open(library, Linker.LAZY), symbol);
        } catch (UnusableLibraryException e) {
            address = 0;
        }
        if (address == 0) {
            throw new UnsatisfiedLinkError(
                    symbol + " of " + key + " is in " + library
                            + ", which this machine lacks or has too old. Install or update the driver or package that has it.");
        }
        return address;
    }

    /** With a jar for each platform, the classes may be those of another platform's jar. */
    private IndexedLayout layoutOfClasses(Class<?> natives, String build, Layout layout) {
        for (Descriptor other : Descriptor.all(PortLoader.loaderOf(natives), key, builtFor.get(0))) {
            if (other.get("build").equals(Optional.of(build))) {
                List<String> differing = Layout.of(other).differences(Layout.CONSTANT, layout);
                if (!differing.isEmpty()) {
                    // The compiler has copied the first jar's values into every class that uses them.
                    throw new LoadErrorBuilder(key, "its constants are those of another platform")
                            .evidence(origin())
                            .evidence("the classes are from " + other.jar() + ", and the native files from "
                                    + descriptor.jar())
                            .evidence("these constants differ: " + BindingsBuild.some(differing))
                            .hint(
                                    "build one jar for all the platforms with <targets>, which sets such constants at run time")
                            .hint("or compile against the jar for " + descriptor.platform()
                                    + ", and put it first on the class path")
                            .error();
                }
                return IndexedLayout.of(other);
            }
        }
        throw BindingsBuild.failure(
                        key, ClassPathEntry.placeOf(natives), descriptor.jar().toString())
                .evidence(origin())
                .error();
    }

    private String origin() {
        return "the classes of " + key + " were built for " + String.join(", ", builtFor) + " and run on "
                + descriptor.platform();
    }

    private String fix() {
        return "Put the jar for " + descriptor.platform() + " first on the class path";
    }
}
