package nativeports.runtime.internal;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks a loaded library for its version in the way that its port describes, and holds it to the request's bounds. */
final class VersionCheck {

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
    Optional<String> check(Map<Long, Path> libraries, boolean unchanged) throws UnusableLibraryException {
        for (Map.Entry<Long, Path> library : libraries.entrySet()) {
            Optional<String> found = ask(library.getKey());
            if (!found.isPresent()) {
                found = fromName(library.getValue());
            }
            if (found.isPresent()) {
                Optional<String> fault = outOfBounds(found.get());
                if (fault.isPresent()) {
                    throw new UnusableLibraryException(
                            library.getValue() + " is version " + found.get() + ", " + fault.get());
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
        String minimum = descriptor.get("minimum").orElse("");
        String below = descriptor.get("below").orElse("");
        String start = descriptor.get("beginsWith").orElse("");
        if (!minimum.isEmpty() && !atLeast(found, minimum)) {
            return Optional.of("older than " + minimum);
        } else if (!below.isEmpty() && atLeast(found + ".0.0.0", below)) {
            return Optional.of("not below " + below);
        } else if (!start.isEmpty() && !(atLeast(found, start) && atLeast(start, found))) {
            return Optional.of("not " + start);
        }
        return Optional.empty();
    }

    private Optional<String> ask(long handle) {
        Optional<String> name = descriptor.get("versionFunction");
        long function = name.isPresent() ? Linker.symbol(handle, name.get()) : 0;
        return function == 0 ? Optional.empty() : call(function);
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
        Optional<String> pattern = descriptor.get("versionFileName");
        if (!pattern.isPresent()) {
            return Optional.empty();
        }
        Matcher match = Pattern.compile(pattern.get())
                .matcher(String.valueOf(Platform.real(file).getFileName()));
        return match.find() && match.group(1) != null ? numbers(match.group(1)) : Optional.empty();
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
        String[] have = found.split("\\.", -1);
        String[] want = minimum.split("\\.", -1);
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
        for (Matcher match = Pattern.compile("[0-9]++(?:[.][0-9]++)*+").matcher(text); match.find(); ) {
            if (match.group().contains(".")) {
                return Optional.of(match.group());
            }
            first = first.isPresent() ? first : Optional.of(match.group());
        }
        return first;
    }
}
