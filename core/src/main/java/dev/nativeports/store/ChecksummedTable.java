package dev.nativeports.store;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.zip.CRC32;

/** Text files of tab-separated rows, between a line that names the format and a checksum that shows any damage. */
public final class ChecksummedTable {
    private static final int CHECKSUM_LENGTH = 9;

    private ChecksummedTable() {}

    public static byte[] format(String header, List<List<String>> rows) {
        StringBuilder text = new StringBuilder(header);
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("\t", "", "\n");
            for (String field : row) {
                line.add(field.replace("%", "%25").replace("\t", "%09").replace("\n", "%0A"));
            }
            text.append(line);
        }
        return text.append(checksum(text.toString())).toString().getBytes(StandardCharsets.UTF_8);
    }

    /** The rows; empty when the bytes are damaged or of another format. */
    public static Optional<List<List<String>>> parse(String header, byte[] bytes) {
        String text = new String(bytes, StandardCharsets.UTF_8);
        int end = text.length() - CHECKSUM_LENGTH;
        if (end < header.length() || !text.startsWith(header) || !text.endsWith(checksum(text.substring(0, end)))) {
            return Optional.empty();
        }
        List<List<String>> rows = new ArrayList<>();
        for (String line : text.substring(header.length(), end).split("\n", -1)) {
            if (!line.isEmpty()) {
                List<String> row = new ArrayList<>();
                for (String field : line.split("\t", -1)) {
                    row.add(field.replace("%0A", "\n").replace("%09", "\t").replace("%25", "%"));
                }
                rows.add(row);
            }
        }
        return Optional.of(rows);
    }

    private static String checksum(String text) {
        CRC32 crc = new CRC32();
        crc.update(text.getBytes(StandardCharsets.UTF_8));
        return HexFormat.of().toHexDigits((int) crc.getValue()) + "\n";
    }
}
