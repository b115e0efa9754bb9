package nativeports.runtime.v2;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Asks a loaded library for its version in the way that its port describes, and holds it to the request's bounds. */
final class VersionCheck {
    private static final Pattern NUMBERS = Pattern.compile("[0-9]++(?:[.][0-9]++)*+");

    private final Descriptor descriptor;

    VersionCheck(Descriptor descriptor) {
        this.descriptor = descriptor;
    }

    /**
     * The version, if it can be told.
     *
     * @param libraries the files by their handles
     * @param unchanged whether they are the files that the build examined
     */
    Optional<String> check(Map<Long, Path> libraries, boolean unchanged) throws Rejected {
        for (Map.Entry<Long, Path> library : libraries.entrySet()) {
            Optional<String> found = ask(library.getKey());
            if (!found.isPresent()) {
                found = fromName(library.getValue());
            }
            if (found.isPresent()) {
                Optional<String> fault = outOfBounds(found.get());
                if (fault.isPresent()) {
                    throw new Rejected(library.getValue() + " is version " + found.get() + ", " + fault.get());
                }
                return found;
            }
        }
        return unchanged ? descriptor.get("version") : Optional.empty();
    }

    /** The bounds in words, to follow a library's name. */
    static String bounds(Descriptor descriptor) {
        return descriptor.get("beginsWith").map(start -> ", version " + start).orElse("")
                + descriptor
                        .get("minimum")
                        .map(minimum -> ", version " + minimum + " or later")
                        .orElse("")
                + descriptor.get("below").map(below -> ", below " + below).orElse("");
    }

    private Optional<String> outOfBounds(String found) {
        return Stream.of(
                        descriptor
                                .get("minimum")
                                .filter(minimum -> !atLeast(found, minimum))
                                .map(minimum -> "older than " + minimum),
                        descriptor
                                .get("below")
                                .filter(below -> atLeast(found + ".0.0.0", below))
                                .map(below -> "not below " + below),
                        descriptor
                                .get("beginsWith")
                                .filter(start -> !atLeast(found, start) || !atLeast(start, found))
                                .map(start -> "not " + start))
                .filter(Optional::isPresent)
                .map(Optional::get)
                .findFirst();
    }

    private Optional<String> ask(long handle) {
        long function = descriptor
                .get("versionFunction")
                .map(name -> Linker.symbol(handle, name))
                .orElse(0L);
        if (function == 0) {
            return Optional.empty();
        }
        try {
            return call(function);
        } catch (UnsatisfiedLinkError e) {
            // The native linker is that of the first port loaded, whose jar may know fewer kinds of call.
            return Optional.empty();
        }
    }

    private Optional<String> call(long function) {
        switch (descriptor.get("versionResult").orElse("")) {
            case "string":
                return numbers(Linker.callForString(function));
            case "int":
                return decode(Linker.callForInt(function), descriptor.list("versionEncoding"));
            case "int-pointer":
                return decode(Linker.callForIntOut(function), descriptor.list("versionEncoding"));
            case "int-pointers":
                return parts(function);
            case "buffer":
                int argument =
                        Integer.parseInt(descriptor.get("versionArgument").orElse("0"));
                return numbers(Linker.callForBuffer(function, argument));
            case "characters":
                return numbers(Linker.textAt(function));
            default:
                return Optional.empty();
        }
    }

    private static Optional<String> parts(long function) {
        List<String> parts = new ArrayList<>();
        for (int index = 0; index < 3; index++) {
            int part = Linker.callForPart(function, index);
            if (part < 0) {
                break;
            }
            parts.add(Integer.toString(part));
        }
        return numbers(String.join(".", parts));
    }

    private Optional<String> fromName(Path file) {
        String name = String.valueOf(Platform.real(file).getFileName());
        return descriptor
                .get("versionFileName")
                .map(pattern -> Pattern.compile(pattern).matcher(name))
                .filter(Matcher::find)
                .map(match -> match.group(1))
                .flatMap(VersionCheck::numbers);
    }

    /** Each encoding is the code at which it ends, and then the divisor of each part. */
    static Optional<String> decode(int code, List<String> encodings) {
        for (String encoding : encodings) {
            String[] numbers = encoding.split(" ", -1);
            if (code > 0 && code < Integer.parseInt(numbers[0])) {
                List<String> parts = new ArrayList<>();
                int rest = code;
                for (int i = 1; i < numbers.length; i++) {
                    int divisor = Integer.parseInt(numbers[i]);
                    parts.add(Integer.toString(rest / divisor));
                    rest %= divisor;
                }
                return Optional.of(String.join(".", parts));
            }
        }
        return Optional.empty();
    }

    /** Only the parts that both state count, as in the build. Both are dotted numbers. */
    static boolean atLeast(String found, String minimum) {
        String[] have = found.split("[.]", -1);
        String[] want = minimum.split("[.]", -1);
        for (int i = 0; i < Math.min(have.length, want.length); i++) {
            int order = new BigInteger(have[i]).compareTo(new BigInteger(want[i]));
            if (order != 0) {
                return order > 0;
            }
        }
        return true;
    }

    /** The first dotted number, so that a digit in a name is passed over; failing that, the first number. */
    static Optional<String> numbers(String text) {
        Optional<String> first = Optional.empty();
        for (Matcher match = NUMBERS.matcher(text); match.find(); ) {
            if (match.group().contains(".")) {
                return Optional.of(match.group());
            }
            first = first.isPresent() ? first : Optional.of(match.group());
        }
        return first;
    }
}
