package dev.nativeports.format.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The members of Windows archives: COFF objects, and the short records of an import library. */
final class Coff {
    private static final Map<Integer, String> MACHINES =
            Map.of(0x14c, "x86", 0x8664, "x64", 0xaa64, "arm64", 0xa641, "arm64ec", 0x1c4, "arm");
    private static final int HEADER = 20;
    static final int SECTION = 40;
    static final int ANONYMOUS = 0xffff0000;

    private Coff() {}

    /** A section of an object or an image. */
    record Section(String name, long address, long size, long offset, int relocations) {}

    static Optional<String> architecture(short machine) {
        return Optional.ofNullable(MACHINES.get(Short.toUnsignedInt(machine)));
    }

    /** The member, or null when it is not COFF, which has no mark but its machine number. */
    static @Nullable Binary describe(FileRegion member) throws IOException {
        if (member.size() < HEADER) {
            return null;
        }
        ByteBuffer header = member.read(0, HEADER);
        return architecture(header.getShort(header.getInt(0) == ANONYMOUS ? 6 : 0))
                .map(name -> Binary.plain(Binary.Format.PE, name, Binary.Kind.OBJECT, null))
                .orElse(null);
    }

    /** Present for a part of an import library: the DLL's name if this part states it, else empty text. */
    static Optional<String> importedFrom(FileRegion member) throws IOException {
        if (describe(member) == null) {
            return Optional.empty();
        }
        ByteBuffer header = member.read(0, HEADER);
        if (header.getInt(0) == ANONYMOUS) {
            // Other versions of this header begin large objects and link-time code.
            return header.getShort(4) == 0
                    ? Optional.of(member.string(HEADER + member.string(HEADER).length() + 1L))
                    : Optional.empty();
        }
        List<Section> sections = sections(member, 0);
        for (Section section : sections) {
            // GNU tools put the name here in one member, and a pointer to it in the others.
            if (section.name().equals(".idata$7") && section.size() > 4 && section.relocations() == 0) {
                return Optional.of(member.string(section.offset()));
            }
        }
        return sections.stream().anyMatch(section -> section.name().startsWith(".idata"))
                ? Optional.of("")
                : Optional.empty();
    }

    /** The sections that follow the COFF header at an offset. */
    static List<Section> sections(FileRegion file, long headerAt) throws IOException {
        ByteBuffer header = file.read(headerAt, HEADER);
        long tableAt = headerAt + HEADER + Short.toUnsignedInt(header.getShort(16));
        ByteBuffer table = file.read(tableAt, Short.toUnsignedLong(header.getShort(2)) * SECTION);
        List<Section> sections = new ArrayList<>();
        for (int at = 0; at < table.limit(); at += SECTION) {
            sections.add(new Section(
                    new String(FileRegion.bytes(table, at, 8), StandardCharsets.ISO_8859_1).replace("\0", ""),
                    Integer.toUnsignedLong(table.getInt(at + 12)),
                    Integer.toUnsignedLong(table.getInt(at + 16)),
                    Integer.toUnsignedLong(table.getInt(at + 20)),
                    Short.toUnsignedInt(table.getShort(at + 32))));
        }
        return sections;
    }
}
