package nativeports.runtime;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks a printf-like format against its arguments, as far as the format keeps to what C's printf knows. */
final class Formats {
    private static final Pattern CONVERSION = Pattern.compile("%[-+ #0']*[0-9]*(?:[.][0-9]*)?[hlLjzt]*(.?)");
    private static final String STANDARD = "diouxXeEfFgGaAcspn";

    private Formats() {}

    static void check(String format, Object[] values) {
        Matcher conversion = CONVERSION.matcher(format);
        int needed = 0;
        // A library's own conversion may take any number of arguments, so what follows it cannot be paired up.
        boolean paired = true;
        while (conversion.find()) {
            String letter = conversion.group(1);
            if (letter.isEmpty() || letter.equals("%")) {
                continue;
            }
            if (!STANDARD.contains(letter)) {
                paired = false;
                continue;
            }
            if (needed == values.length) {
                throw new IllegalArgumentException("the format \"" + format + "\" needs more than " + values.length
                        + " arguments; write %% for a percent sign");
            }
            Object value = values[needed++];
            boolean scalar = value instanceof Number || value instanceof Character || value instanceof Boolean;
            if (paired && letter.equals("s") && scalar) {
                throw new IllegalArgumentException(
                        "argument " + needed + " of the format \"" + format + "\" must be text, but is " + value);
            }
        }
    }
}
