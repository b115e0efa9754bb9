package nativeports.runtime;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The sizes, offsets and function numbers that a port's classes use. When jars for several platforms share a class path,
 * the classes come from the first jar, so these numbers cannot be part of them. Each build writes its numbers by name,
 * and the classes get those of the running platform in the order of their own build.
 */
public final class Layout {
    /** The first line of the resource. Each further line is a name, {@code =} and a number. */
    public static final String HEADER = "nativeports layout 1";

    /** Starts the name of a constant, which the Java compiler has copied into its users, and so can only be compared. */
    public static final String CONSTANT = "constant ";

    /** The number of what the running platform lacks, or has with another type. */
    public static final long MISSING = -1;

    private static final int SHOWN_CONSTANTS = 10;

    private final String port;
    private final String builtFor;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Long> running;

    /** {@code builtFor} is the platform of the build that made the calling classes. */
    public Layout(String port, String builtFor) {
        this.port = port;
        this.builtFor = builtFor;
        running = read(Platform.name());
        Map<String, Long> built = builtFor.equals(Platform.name()) ? running : read(builtFor);
        List<String> differing = new ArrayList<>();
        for (Map.Entry<String, Long> line : built.entrySet()) {
            String name = line.getKey();
            if (!name.startsWith(CONSTANT)) {
                names.add(name);
            } else if (!running.getOrDefault(name, line.getValue()).equals(line.getValue())) {
                differing.add(name.substring(CONSTANT.length()));
            }
        }
        if (!differing.isEmpty()) {
            System.err.println("warning: " + origin() + ", where these " + differing.size()
                    + " constants have other values: "
                    + String.join(", ", differing.subList(0, Math.min(SHOWN_CONSTANTS, differing.size())))
                    + (differing.size() > SHOWN_CONSTANTS ? ", ... " : ". ") + fix() + " if you use them.");
        }
    }

    public long[] numbers() {
        long[] numbers = new long[names.size()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = running.getOrDefault(names.get(i), MISSING);
        }
        return numbers;
    }

    /** The words of a number's name. The first says what kind it is. */
    public String[] name(int index) {
        return names.get(index).split(" ", -1);
    }

    public UnsupportedOperationException missing(int index) {
        return new UnsupportedOperationException(origin() + ", which has no " + names.get(index) + ". " + fix() + ".");
    }

    private String origin() {
        return "the classes of " + port + " were built for " + builtFor + " and run on " + Platform.name();
    }

    private static String fix() {
        return "Put the jar for " + Platform.name() + " first on the class path";
    }

    private Map<String, Long> read(String platform) {
        String resource = "/META-INF/nativeports/" + port + "/" + platform + "/layout";
        try (InputStream in = Layout.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw new IOException("there is no such resource");
            }
            BufferedReader lines = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
            if (!HEADER.equals(lines.readLine())) {
                throw new IOException("it has another format");
            }
            Map<String, Long> numbers = new LinkedHashMap<>();
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                int sign = line.lastIndexOf('=');
                numbers.put(line.substring(0, Math.max(0, sign)), Long.parseLong(line.substring(sign + 1)));
            }
            return numbers;
        } catch (IOException | NumberFormatException e) {
            throw new Failure(port, "its layout cannot be read")
                    .evidence(resource + ": " + e.getMessage())
                    .hint("keep META-INF/nativeports in the jar, and build every jar with one version of the plugin")
                    .error();
        }
    }
}
