import static nativeports.pcre2.Pcre2Api.*;

import nativeports.pcre2.Pcre2;
import nativeports.pcre2.Pcre2.*;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.SizeTPointer;

public class Pcre2Rules {
    public static void main(String[] args) {
        SizeTPointer offset = new SizeTPointer(1);
        int[] error = {0};
        Pcre2.pcre2_compile("a(", 2, 0, error, offset, null);
        offset.put(0);
        String name = "PCRE2_ERROR_MISSING_CLOSING_PARENTHESIS";
        Rules.fails("pcre2_compile", error[0], name, message(error[0]), () -> pcre2_compile("a(", 0, offset, null));
        Rules.same(2L, offset.get());
        try (pcre2_code_8 code = pcre2_compile("(x)?(é\0)", PCRE2_UTF, offset, null);
                pcre2_match_data_8 match = pcre2_match_data_create_from_pattern(code, null);
                BytePointer text = new BytePointer("café\0!", java.nio.charset.StandardCharsets.UTF_8)) {
            Rules.same(PCRE2_ERROR_NOMATCH, pcre2_match(code, "tea", 0, 0, match, null));
            Rules.same(PCRE2_ERROR_PARTIAL, pcre2_match(code, "café", 0, PCRE2_PARTIAL_HARD, match, null));
            int bad = Pcre2.pcre2_match(code, "a", 1, 5, 0, match, null);
            Rules.fails("pcre2_match", bad, "PCRE2_ERROR_BADOFFSET", message(bad), () -> pcre2_match(code, "a", 5, 0, match, null));
            Rules.same(3, pcre2_match(code, text, 0, 0, match, null));
            Rules.same("é\0", pcre2_substring_get_bynumber(match, 2));
            Rules.same(null, pcre2_substring_get_bynumber(match, 1));
            Rules.same(3L, pcre2_substring_length_bynumber(match, 2));
            bad = Pcre2.pcre2_substring_length_bynumber(match, 9, offset);
            name = "PCRE2_ERROR_NOSUBSTRING";
            Rules.fails("pcre2_substring_length_bynumber", bad, name, message(bad), () -> pcre2_substring_length_bynumber(match, 9));
            Rules.fails("pcre2_substring_get_bynumber", bad, name, message(bad), () -> pcre2_substring_get_bynumber(match, 9));
            byte[] out = new byte[16];
            Rules.same("cafe!", new String(out, 0, (int) pcre2_substitute(code, text, 0, 0, null, null, "e", out)));
            Rules.owned(pcre2_code_copy(code));
        }
        Rules.same(null, Pcre2.pcre2_code_copy(null));
        Rules.fails("pcre2_code_copy", 0, null, null, () -> pcre2_code_copy(null));
        Rules.done();
    }

    private static String message(int code) {
        byte[] text = new byte[256];
        return new String(text, 0, Pcre2.pcre2_get_error_message(code, text, text.length));
    }
}
