package dev.nativeports.process;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Decodes what a program wrote. On Windows, many write file names in the system's code page, among lines of UTF-8. */
public final class ToolOutput {
    private ToolOutput() {}

    public static String text(byte[] bytes) {
        return text(bytes, EnvironmentSyntax.HOST.windows() ? Machine.systemEncoding() : StandardCharsets.UTF_8);
    }

    /** Each line is taken as UTF-8 if it can be, and else as {@code otherwise}. */
    static String text(byte[] bytes, Charset otherwise) {
        String whole = new String(bytes, StandardCharsets.UTF_8);
        if (otherwise.equals(StandardCharsets.UTF_8) || whole.indexOf('\uFFFD') < 0) {
            return whole;
        }
        StringBuilder text = new StringBuilder(bytes.length);
        int start = 0;
        for (int end = 1; end <= bytes.length; end++) {
            if (end == bytes.length || bytes[end - 1] == '\n') {
                try {
                    text.append(StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, start, end - start)));
                } catch (CharacterCodingException e) {
                    text.append(new String(bytes, start, end - start, otherwise));
                }
                start = end;
            }
        }
        return text.toString();
    }
}
