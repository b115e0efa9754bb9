package dev.nativeports.format.binary;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Rewrites the load commands that name a Mach-O library, the libraries that it needs, and its run paths. */
final class MachOLinks {
    private static final int HEADER = 32;
    private static final int PAGE_BITS = 14;

    /** Besides the usual two: weak, lazy and upward links. */
    private static final Set<Integer> NEEDING =
            Set.of(MachO.LC_LOAD_DYLIB, MachO.LC_REEXPORT_DYLIB, 0x80000018, 0x20, 0x80000023);

    private final Path library;
    private final FileRegion file;
    private final MachO image;
    private final Relinking how;

    private MachOLinks(Path library, FileRegion file, Relinking how) throws IOException {
        how.relocate(file);
        this.library = library;
        this.file = file;
        this.image = new MachO(file);
        this.how = how;
    }

    /** A universal file stays one, with each slice relinked. */
    static void relink(Path library, FileRegion original, FileChannel target, Relinking how) throws IOException {
        List<MachO.Slice> slices = MachO.slices(original);
        if (slices.isEmpty()) {
            new MachOLinks(library, original.appendTo(target), how).rewrite();
            return;
        }
        ByteBuffer table =
                ByteBuffer.allocate(8 + 20 * slices.size()).putInt(MachO.FAT).putInt(slices.size());
        FileRegion whole = new FileRegion(target, 0, 0).resize(table.limit());
        for (MachO.Slice slice : slices) {
            long offset = new FileRegion(target, 0, target.size())
                    .resize(FileRegion.aligned(target.size(), 1 << PAGE_BITS))
                    .size();
            new MachOLinks(library, original.part(slice.offset(), slice.size()).appendTo(target), how).rewrite();
            table.putInt(slice.cpu())
                    .putInt(slice.model())
                    .putInt((int) offset)
                    .putInt((int) (target.size() - offset))
                    .putInt(PAGE_BITS);
        }
        whole.write(0, table);
    }

    private void rewrite() throws IOException {
        ByteBuffer text = segment("__TEXT");
        List<ByteBuffer> commands = commands();
        List<ByteBuffer> signatures = image.commands(MachO.LC_CODE_SIGNATURE);
        if (signatures.isEmpty() && !image.describe().architecture().equals("arm64")) {
            write(commands);
            return;
        }
        // The signature ends the last segment, and covers the commands that say where it is.
        ByteBuffer last = segment("__LINKEDIT");
        long start = last.getLong(40);
        long end = signatures.isEmpty() ? start + last.getLong(48) : MachO.unsigned(signatures.get(0), 8);
        long signed = FileRegion.aligned(start + file.part(start, end - start).size(), 16);
        AdHocSignature signature = new AdHocSignature(how.name(), signed, text.getLong(40), text.getLong(48));
        long size = signed + signature.size() - start;
        last.putLong(32, FileRegion.aligned(size, 1 << PAGE_BITS)).putLong(48, size);
        commands.add(
                command(MachO.LC_CODE_SIGNATURE, 16).putInt(8, (int) signed).putInt(12, signature.size()));
        write(commands);
        signature.write(file.resize(end).resize(start + size));
    }

    private List<ByteBuffer> commands() throws MalformedBinaryException {
        List<ByteBuffer> commands = new ArrayList<>();
        for (ByteBuffer command : image.commands()) {
            int type = command.getInt(0);
            if (type == MachO.LC_ID_DYLIB) {
                commands.add(naming(command, "@rpath/" + how.name()));
            } else if (NEEDING.contains(type)) {
                commands.add(how.renamed(MachO.name(command))
                        .map(name -> naming(command, "@rpath/" + name))
                        .orElse(command));
            } else if (type != MachO.LC_RPATH && type != MachO.LC_CODE_SIGNATURE) {
                commands.add(command);
            }
        }
        for (String folder : how.runPaths("@loader_path")) {
            commands.add(naming(command(MachO.LC_RPATH, 12).putInt(8, 12), folder));
        }
        return commands;
    }

    private void write(List<ByteBuffer> commands) throws IOException {
        int size = commands.stream().mapToInt(ByteBuffer::limit).sum();
        long room = firstContent() - HEADER;
        if (size > room) {
            throw new PortException(ErrorKind.BAD_BINARY, library + " has no room for the names of a portable jar")
                    .evidence("its load commands would take " + size + " bytes, and its code begins after " + room)
                    .hint("link it with -Wl,-headerpad_max_install_names, or take it from another source");
        }
        ByteBuffer header = file.read(0, HEADER);
        file.part(HEADER, MachO.unsigned(header, 20)).blank();
        ByteBuffer all = ByteBuffer.allocate(HEADER + size)
                .put(header.putInt(16, commands.size()).putInt(20, size));
        commands.forEach(command -> all.put(command.duplicate().clear()));
        file.write(0, all);
    }

    /** Where the padding behind the load commands ends. */
    private long firstContent() {
        long first = file.size();
        for (ByteBuffer segment : image.commands(MachO.LC_SEGMENT_64)) {
            first = segment.getLong(40) > 0 ? Math.min(first, segment.getLong(40)) : first;
            for (int section = 72; section + 80 <= segment.limit(); section += 80) {
                long offset = MachO.unsigned(segment, section + 48);
                first = offset > 0 ? Math.min(first, offset) : first;
            }
        }
        return first;
    }

    private ByteBuffer segment(String name) throws MalformedBinaryException {
        return image.segment(name).orElseThrow(() -> new MalformedBinaryException("it has no 64-bit segment " + name));
    }

    /** The command with another name after its fixed fields. */
    private static ByteBuffer naming(ByteBuffer command, String name) {
        ByteBuffer fields = command.slice(8, command.getInt(8) - 8);
        byte[] text = FileRegion.terminated(name);
        return command(command.getInt(0), (int) FileRegion.aligned(8L + fields.limit() + text.length, 8))
                .put(fields)
                .put(text);
    }

    private static ByteBuffer command(int type, int size) {
        return ByteBuffer.allocate(size)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(type)
                .putInt(size);
    }
}
