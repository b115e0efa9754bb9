package dev.nativeports.format.archive;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** The bytes of a tar, with a limit on each entry's headers: the reader holds long names and PAX records in memory. */
final class TarHeaderLimit extends ProxyInputStream {
    private static final int MAX_MIB = 4;

    private long left = Long.MAX_VALUE;

    TarHeaderLimit(InputStream in) {
        super(in);
    }

    /** The next entry of a reader of this stream. */
    @Nullable
    TarArchiveEntry nextEntry(TarArchiveInputStream tar) throws IOException {
        left = MAX_MIB << 20;
        TarArchiveEntry entry = tar.getNextEntry();
        left = Long.MAX_VALUE;
        return entry;
    }

    @Override
    protected void afterRead(int count) throws IOException {
        left -= Math.max(count, 0);
        if (left < 0) {
            throw new IOException("the headers of one entry are larger than " + MAX_MIB + " MiB");
        }
    }
}
