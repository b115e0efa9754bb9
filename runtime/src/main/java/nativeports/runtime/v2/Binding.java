package nativeports.runtime.v2;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import nativeports.runtime.v2.calls.UnsignedConstants;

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
    private final Layout layout;
    private final List<String> names = new ArrayList<>();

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
        if (!own && !descriptor.has("disabled") && (builtFor.contains(descriptor.platform()) || !descriptor.isOurs())) {
            throw Clash.failure(
                            key, Resources.placeOf(natives), descriptor.jar().toString())
                    .evidence("the classes are from the first, and the native files from the second")
                    .error();
        }
        port = PortLoader.require(descriptor);
        layout = Layout.of(descriptor);
        for (String name : (own ? layout : layoutOfClasses(natives, build)).names()) {
            if (!name.startsWith(Layout.CONSTANT)) {
                names.add(name);
            }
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
            throw Clash.failure(key, Resources.placeOf(natives), Resources.placeOf(type))
                    .evidence(type.getName() + " is only in the second")
                    .error();
        }
    }

    /** The place of the running platform among those of the classes. The first stands in for one that they lack. */
    public int platform() {
        return Math.max(0, builtFor.indexOf(descriptor.platform()));
    }

    public long[] numbers() {
        long[] numbers = new long[names.size()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = layout.number(names.get(i));
        }
        return numbers;
    }

    /** The constants that the classes hold as negative numbers, though C's are not. */
    public UnsignedConstants unsigned() {
        long[] values = new long[names.size()];
        int count = 0;
        for (String name : names) {
            if (name.startsWith(Layout.UNSIGNED)) {
                values[count++] = Long.parseLong(name.substring(Layout.UNSIGNED.length()));
            }
        }
        return new UnsignedConstants(Arrays.copyOf(values, count));
    }

    /** The class and the member whose size or offset a number is, or nothing if it is another kind. */
    public String[] member(int index) {
        String name = names.get(index);
        return name.startsWith(Layout.MEMBER) && layout.has(name)
                ? Arrays.copyOfRange(name.split(" ", -1), 1, 3)
                : new String[0];
    }

    /** The addresses that the JNI library's own code calls, by slot. One that the library lacks is 0. */
    public long[] imports() {
        Map<Integer, Long> slots = new HashMap<>();
        for (String name : layout.names()) {
            if (name.startsWith(Layout.IMPORT) && layout.has(name)) {
                slots.put(
                        (int) layout.number(name),
                        port.address(layout.symbols(name).get(0)));
            }
        }
        long[] addresses = new long[slots.size()];
        slots.forEach((slot, address) -> addresses[slot] = address);
        return addresses;
    }

    /** Whether {@link #address} would succeed. */
    public boolean has(int index) {
        String name = names.get(index);
        return layout.has(name) && layout.symbols(name).stream().allMatch(symbol -> port.address(symbol) != 0);
    }

    /**
     * The address of a function or variable of the library, or 0 if it is in the JNI library.
     *
     * @throws UnsatisfiedLinkError if the library that is loaded lacks it, or something that it uses
     */
    public long address(int index) {
        String name = names.get(index);
        if (!layout.has(name)) {
            throw missing(index);
        }
        if (name.startsWith(Layout.LATE)) {
            return late(
                    name.substring(name.lastIndexOf(' ') + 1),
                    layout.symbols(name).get(0));
        }
        long address = 0;
        for (String symbol : layout.symbols(name)) {
            address = port.address(symbol);
            if (address == 0) {
                throw new UnsatisfiedLinkError(key + " has no " + symbol + " in "
                        + port.libraries().stream().map(Path::toString).collect(Collectors.joining(" or "))
                        + port.version().map(version -> ", version " + version).orElse("")
                        + ". Install "
                        + descriptor
                                .get("version")
                                .map(built -> "version " + built)
                                .orElse("the build's version")
                        + " or later, which the bindings were made for.");
            }
        }
        return layout.number(name) == Layout.BY_SYMBOL ? address : 0;
    }

    /** The failure of a declaration that the running platform lacks. */
    public UnsupportedOperationException missing(int index) {
        String lack = " lacks " + Layout.subject(names.get(index)) + " or has it with other types";
        return new UnsupportedOperationException(
                builtFor.contains(descriptor.platform())
                        ? "on " + descriptor.platform() + ", " + key + lack
                        : origin() + ", which" + lack + ". " + fix() + ".");
    }

    private long late(String library, String symbol) {
        long address;
        try {
            address = Linker.symbol(Linker.open(library, Linker.LAZY), symbol);
        } catch (Rejected e) {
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
    private Layout layoutOfClasses(Class<?> natives, String build) {
        for (Descriptor other : Descriptor.all(PortLoader.loaderOf(natives), key, builtFor.get(0))) {
            if (other.get("build").equals(Optional.of(build))) {
                Layout built = Layout.of(other);
                List<String> differing = built.unlike(Layout.CONSTANT, layout);
                if (!differing.isEmpty()) {
                    System.err.println("warning: " + origin() + ", where these " + differing.size()
                            + " constants have other values: " + Clash.some(differing) + ". " + fix()
                            + " if you use them.");
                }
                return built;
            }
        }
        throw Clash.failure(key, Resources.placeOf(natives), descriptor.jar().toString())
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
