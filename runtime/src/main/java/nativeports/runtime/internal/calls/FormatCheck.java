package nativeports.runtime.internal.calls;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bytedeco.javacpp.CLongPointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;

/** Holds a call's variable arguments to its format, as far as that keeps to what C's printf and scanf know. */
@SuppressWarnings("NullAway")
public final class FormatCheck {
    private static final Pattern PRINTED = Pattern.compile(
            "%(?:([0-9]{1,4})[$])?[-+ #0']*(?:[0-9]+|([*])(?:([0-9]{1,4})[$])?)?"
                    + "(?:[.](?:[0-9]+|([*])(?:([0-9]{1,4})[$])?)?)?([hlLjzt]*)(.?)",
            Pattern.DOTALL);
    private static final Pattern SCANNED =
            Pattern.compile("%([*]?)[0-9]*m?[hlLjzt]*(\\[\\^?.[^\\]]*|.?)", Pattern.DOTALL);
    private static final String STANDARD = "diouxXcaAeEfFgGspn";
    private static final boolean WIDE_LONG = Loader.sizeof(CLongPointer.class) == Long.BYTES;

    private final String format;
    private Object[] values;
    private int next;

    /** A library's own conversion may take any number of arguments, so what follows it cannot be paired up. */
    private boolean paired = true;

    private FormatCheck(String format, Object[] values) {
        this.format = format == null ? "" : format;
        this.values = VariadicWords.given(values);
    }

    /** The arguments to pass, which are those given unless one had to be widened. */
    public static Object[] printf(String format, Object[] values) {
        FormatCheck check = new FormatCheck(format, values);
        check.printAll();
        return check.values;
    }

    public static Object[] scanf(String format, Object[] values) {
        FormatCheck check = new FormatCheck(format, values);
        for (Matcher conversion = SCANNED.matcher(check.format); conversion.find(); ) {
            String letter = conversion.group(2);
            if (conversion.group(1).isEmpty() && (letter.startsWith("[") || isStandard(letter))) {
                int index = check.take(null);
                Object value = check.values[index];
                check.require(
                        value != null && VariadicWords.isMemory(value), index, conversion, "an array or a Pointer");
            }
        }
        return check.values;
    }

    /** For a function of which only a parameter's name says that it has a format. It scans if it is given only memory. */
    public static Object[] either(String format, Object[] values) {
        for (Object value : VariadicWords.given(values)) {
            if (!VariadicWords.isMemory(value)) {
                return isOtherLanguage(format, values) ? values : printf(format, values);
            }
        }
        return scanf(format, values);
    }

    /** A format that has arguments left over, if it is read as printf's, takes them by letters of its own. */
    private static boolean isOtherLanguage(String format, Object[] values) {
        FormatCheck count = new FormatCheck(format, values);
        count.paired = false;
        count.printAll();
        return count.next > 0 && count.next < count.values.length;
    }

    private void printAll() {
        for (Matcher conversion = PRINTED.matcher(format); conversion.find(); ) {
            printed(conversion);
        }
    }

    private void printed(Matcher conversion) {
        String letter = conversion.group(7);
        if (!isStandard(letter)) {
            paired &= letter.equals("%") || letter.equals("m");
            return;
        }
        for (int star : new int[] {2, 4}) {
            if (conversion.group(star) != null) {
                integer(take(conversion.group(star + 1)), conversion, false);
            }
        }
        int index = take(conversion.group(1));
        Object value = values[index];
        String length = conversion.group(6);
        // Libraries use F as a modifier, as in %Ff, and z as a conversion.
        if (value instanceof Pointer && (letter.equals("F") || length.equals("z"))) {
            paired = false;
        }
        if ("diouxXc".contains(letter)) {
            boolean wide = length.equals("l") ? WIDE_LONG : !length.isEmpty() && !length.startsWith("h");
            integer(index, conversion, wide && !letter.equals("c"));
        } else if (letter.equals("s")) {
            boolean narrow = value instanceof CharSequence || value instanceof byte[];
            boolean untyped = value == null || value instanceof Pointer || value instanceof ByteBuffer;
            boolean fits = untyped || (length.equals("l") ? !narrow && VariadicWords.isMemory(value) : narrow);
            require(fits, index, conversion, length.equals("l") ? "a Pointer to wide characters" : "text");
            ArgumentChecks.text(paired && value instanceof CharSequence ? value.toString() : null, 0);
        } else if (letter.equals("p")) {
            boolean fits = VariadicWords.isMemory(value) || value instanceof Long || value instanceof CharSequence;
            require(fits, index, conversion, "a Pointer");
        } else if (letter.equals("n")) {
            require(value != null && VariadicWords.isMemory(value), index, conversion, "an array or a Pointer");
        } else {
            require(!length.equals("L"), index, conversion, "a long double, which Java cannot pass");
            require(VariadicWords.isReal(value), index, conversion, "a float or a double");
        }
    }

    private void integer(int index, Matcher conversion, boolean wide) {
        Object value = values[index];
        String letter = conversion.group(7);
        boolean address = wide && value instanceof Pointer && letter.equalsIgnoreCase("x");
        require(VariadicWords.isInteger(value) || address, index, conversion, "an integer");
        if (value instanceof Long && !wide) {
            long number = (Long) value;
            boolean fits = number == (int) number || (number >>> Integer.SIZE == 0 && !"di".contains(letter));
            require(fits, index, conversion, "a number of 32 bits; write ll for 64");
        } else if (value instanceof Integer && (Integer) value < 0 && wide && "di".contains(letter)) {
            // As an Integer it could be taken for an unsigned constant.
            values = Arrays.copyOf(values, values.length, Object[].class);
            values[index] = Long.valueOf((Integer) value);
        }
    }

    /** The index of the argument that a conversion names, or else of the next. */
    private int take(String place) {
        int index = place == null ? next++ : Integer.parseInt(place) - 1;
        if (index < 0 || index >= values.length) {
            throw new IllegalArgumentException("the format \"" + format + "\" needs more than " + values.length
                    + " arguments; write %% for a percent sign");
        }
        return index;
    }

    private void require(boolean fits, int index, Matcher conversion, String wanted) {
        if (paired && !fits) {
            Object value = values[index];
            String given = value == null ? "null" : "the " + value.getClass().getSimpleName() + " " + value;
            throw new IllegalArgumentException(conversion.group() + " in the format \"" + format + "\" takes " + wanted
                    + ", but argument " + (index + 1) + " is " + given);
        }
    }

    private static boolean isStandard(String letter) {
        return letter.length() == 1 && STANDARD.contains(letter);
    }
}
