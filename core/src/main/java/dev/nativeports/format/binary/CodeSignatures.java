package dev.nativeports.format.binary;

import dev.nativeports.store.Hashes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.List;

/**
 * Signs a Mach-O file again, ad hoc, after bytes of it were changed in place. arm64 macOS kills a process that reads a page
 * whose hash is wrong. The file keeps its size, its identifier and its entitlements.
 */
final class CodeSignatures {
    private static final int CODE_DIRECTORY = 0xfade0c02;
    private static final int CERTIFICATE = 0xfade0b01;
    private static final int AD_HOC = 2;
    private static final int BLOB_HEADER = 8;

    private CodeSignatures() {}

    /** Any other kind of file, and an unsigned one, stays as it is. */
    static void renew(FileRegion file) throws IOException {
        List<MachO.Slice> slices = MachO.slices(file);
        if (slices.isEmpty()) {
            renewSlice(file);
        }
        for (MachO.Slice slice : slices) {
            renewSlice(file.part(slice.offset(), slice.size()));
        }
    }

    private static void renewSlice(FileRegion slice) throws IOException {
        if (!MachO.begins(slice.text(0, 4))) {
            return;
        }
        for (ByteBuffer command : new MachO(slice).commands(MachO.LC_CODE_SIGNATURE)) {
            long at = MachO.unsigned(command, 8);
            ByteBuffer signature = slice.read(at, MachO.unsigned(command, 12), ByteOrder.BIG_ENDIAN);
            for (int index = 0; index < signature.getInt(8); index++) {
                int blob = signature.getInt(16 + 8 * index);
                if (signature.getInt(blob) == CODE_DIRECTORY) {
                    hashPages(slice, signature.slice(blob, signature.getInt(blob + 4)));
                } else if (signature.getInt(blob) == CERTIFICATE) {
                    // It vouched for the old hashes. An ad hoc signature has this part empty.
                    signature.putInt(blob + 4, BLOB_HEADER);
                }
            }
            slice.write(at, signature);
        }
    }

    private static void hashPages(FileRegion slice, ByteBuffer directory) throws IOException {
        int hashes = directory.getInt(16);
        long limit = MachO.unsigned(directory, 32);
        int size = directory.get(36);
        MessageDigest digest = Hashes.digest(
                switch (directory.get(37)) {
                    case 1 -> "SHA-1";
                    case 2, 3 -> "SHA-256";
                    case 4 -> "SHA-384";
                    default -> throw new MalformedBinaryException("its signature has an unknown kind of hash");
                });
        long page = directory.get(39) == 0 ? limit : 1L << directory.get(39);
        for (int index = 0; index < directory.getInt(28); index++) {
            long at = index * page;
            byte[] hash =
                    digest.digest(slice.read(at, Math.min(page, limit - at)).array());
            directory.put(hashes + index * size, hash, 0, size);
        }
        directory.putInt(12, directory.getInt(12) | AD_HOC);
    }
}
