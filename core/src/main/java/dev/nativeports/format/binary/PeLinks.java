package dev.nativeports.format.binary;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Renames the DLLs that a DLL imports. Windows knows a DLL by its file's name, so its own is left alone. */
final class PeLinks {
    private static final int CERTIFICATES = 4;
    private static final int BOUND_IMPORTS = 11;
    private static final int READABLE_DATA = 0x40000040;
    private static final int DISCARDABLE = 0x02000000;

    private final Pe pe;
    private final ByteBuffer headers;
    private FileRegion file;

    private PeLinks(FileRegion file) throws IOException {
        this.file = file;
        pe = new Pe(file);
        headers =
                file.read(pe.start(), file.read(pe.start() + Pe.HEADERS_SIZE, 4).getInt(0) - pe.start());
    }

    static void relink(FileRegion whole, Relinking how) throws IOException {
        FileRegion copy = PeSymbols.strip(whole);
        boolean relocated = how.relocate(copy);
        PeLinks links = new PeLinks(copy);
        Map<Long, String> renamed = links.renamed(how);
        if (relocated || !renamed.isEmpty()) {
            links.dropSeals();
            if (!renamed.isEmpty()) {
                links.rename(renamed);
            }
            links.file.write(links.pe.start(), links.headers);
        }
    }

    /** The new names, by the place that points at the old one. */
    private Map<Long, String> renamed(Relinking how) throws IOException {
        Map<String, String> needed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        needed.putAll(new TreeMap<>(how.needed()));
        List<Long> fields = new ArrayList<>(pe.importFields());
        fields.addAll(pe.delayedImportFields());
        Map<Long, String> renamed = new LinkedHashMap<>();
        for (long field : fields) {
            String old = pe.nameAt(field);
            String name = needed.getOrDefault(old, old);
            if (!name.equalsIgnoreCase(old)) {
                renamed.put(field, name);
            }
        }
        return renamed;
    }

    /** Removes what vouches for the old bytes. Windows asks only drivers for a checksum. */
    private void dropSeals() throws IOException {
        headers.putInt(Pe.CHECKSUM, 0);
        clear(BOUND_IMPORTS);
        long certificates = clear(CERTIFICATES);
        // This table alone is given by its place in the file.
        long offset = certificates & 0xffffffffL;
        if (offset != 0 && offset < file.size() && offset + (certificates >>> 32) >= file.size()) {
            file = file.resize(offset);
        }
    }

    /** Returns what the directory's entry was. */
    private long clear(int directory) throws IOException {
        long field = pe.directoryField(directory);
        if (field == 0) {
            return 0;
        }
        long entry = headers.getLong((int) (field - pe.start()));
        headers.putLong((int) (field - pe.start()), 0);
        return entry;
    }

    private void rename(Map<Long, String> renamed) throws IOException {
        int unit = alignment(Pe.FILE_ALIGNMENT);
        int section = sectionForNames();
        // The section goes to the end of the file, behind any symbols, so that no other offset changes.
        FileRegion stored = file.part(headers.getInt(section + Pe.OFFSET), headers.getInt(section + Pe.STORED_SIZE));
        long offset = FileRegion.aligned(file.size(), unit);
        file = file.resize(offset);
        stored.appendTo(file.channel());

        long start = Math.max(stored.size(), headers.getInt(section + Pe.LOADED_SIZE));
        ByteArrayOutputStream names = new ByteArrayOutputStream();
        Map<Long, Long> addresses = new LinkedHashMap<>();
        renamed.forEach((field, name) -> {
            // The table of imports may lie in the section that has just moved.
            boolean moved = field >= stored.start() && field < stored.start() + stored.size();
            addresses.put(
                    moved ? field - stored.start() + offset : field,
                    headers.getInt(section + Pe.ADDRESS) + start + names.size());
            names.writeBytes(FileRegion.terminated(name));
        });
        long size = start + names.size();
        file = new FileRegion(file.channel(), 0, offset + stored.size())
                .resize(offset + FileRegion.aligned(size, unit));
        file.write(offset + start, ByteBuffer.wrap(names.toByteArray()));
        for (Map.Entry<Long, Long> field : addresses.entrySet()) {
            file.write(
                    field.getKey(),
                    file.read(field.getKey(), 4).putInt(0, field.getValue().intValue()));
        }
        headers.putInt(section + Pe.LOADED_SIZE, (int) size)
                .putInt(section + Pe.STORED_SIZE, (int) (file.size() - offset))
                .putInt(section + Pe.OFFSET, (int) offset)
                .putInt(section + Pe.FLAGS, (headers.getInt(section + Pe.FLAGS) | READABLE_DATA) & ~DISCARDABLE)
                .putInt(Pe.IMAGE_SIZE, (int) FileRegion.aligned(
                        headers.getInt(section + Pe.ADDRESS) + size, alignment(Pe.SECTION_ALIGNMENT)));
    }

    /** The header of a new, empty section, or of the last one when the table of sections is full. */
    private int sectionForNames() throws MalformedBinaryException {
        int count = Short.toUnsignedInt(headers.getShort(Pe.SECTION_COUNT));
        int next = Pe.OPTIONAL_HEADER + Short.toUnsignedInt(headers.getShort(Pe.OPTIONAL_SIZE)) + count * Coff.SECTION;
        if (next + Coff.SECTION > headers.limit()
                || !headers.slice(next, Coff.SECTION).equals(ByteBuffer.allocate(Coff.SECTION))) {
            return next - Coff.SECTION;
        }
        headers.putShort(Pe.SECTION_COUNT, (short) (count + 1))
                .put(next, FileRegion.terminated(".needed"))
                .putInt(next + Pe.ADDRESS, (int)
                        FileRegion.aligned(headers.getInt(Pe.IMAGE_SIZE), alignment(Pe.SECTION_ALIGNMENT)));
        return next;
    }

    private int alignment(int field) throws MalformedBinaryException {
        int unit = headers.getInt(field);
        if (Integer.bitCount(unit) != 1 || unit < 0 || unit > 1 << 21) {
            throw new MalformedBinaryException("its sections claim an alignment of " + unit);
        }
        return unit;
    }
}
