package nativeports.runtime;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The sizes and offsets that a port's classes use on this platform. When jars for several platforms share a class path,
 * the classes come from the first jar, so these numbers cannot be part of them.
 */
public final class Layout {
    private Layout() {}

    /**
     * The numbers for the running platform.
     *
     * @param shape a hash of the calling classes without their numbers
     */
    public static long[] read(String port, String shape) {
        Descriptor descriptor = Descriptor.read(port);
        String resource = descriptor.resource("layout");
        try (InputStream in = Layout.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw new IOException("there is no such resource");
            }
            BufferedReader lines = new BufferedReader(new InputStreamReader(in, StandardCharsets.US_ASCII));
            if (!shape.equals(lines.readLine())) {
                throw new Failure(
                                port,
                                "its classes come from a build with other declarations than the one for "
                                        + Platform.name())
                        .evidence("the first jar on the class path that has the port supplies the classes")
                        .hint("put the jar for " + Platform.name()
                                + " first, or build every platform's jar from one version of the library")
                        .error();
            }
            String numbers = lines.readLine();
            return numbers == null || numbers.isEmpty()
                    ? new long[0]
                    : Arrays.stream(numbers.split(" "))
                            .mapToLong(Long::parseLong)
                            .toArray();
        } catch (IOException | NumberFormatException e) {
            throw new Failure(port, "its layout cannot be read")
                    .evidence(resource + ": " + e.getMessage())
                    .hint("keep META-INF/nativeports in the jar")
                    .error();
        }
    }
}
