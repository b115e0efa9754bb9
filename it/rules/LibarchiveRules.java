import static nativeports.libarchive.LibarchiveApi.*;

import nativeports.libarchive.Libarchive;
import nativeports.libarchive.Libarchive.*;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.SizeTPointer;

public class LibarchiveRules {
    public static void main(String[] args) {
        try (archive c = archive_read_new();
                archive in = archive_read_new()) {
            int code = Libarchive.archive_read_open_filename(c, "/missing/a.tar", 512);
            Rules.fails("archive_read_open_filename", code, "ARCHIVE_FATAL", archive_error_string(c),
                    () -> archive_read_open_filename(in, "/missing/a.tar", 512));
        }
        try (BytePointer memory = new BytePointer(1 << 16);
                SizeTPointer used = new SizeTPointer(1);
                archive_entry entry = archive_entry_new()) {
            try (archive out = archive_write_new()) {
                int code = Libarchive.archive_write_set_options(out, "unknown");
                Rules.fails("archive_write_set_options", code, "ARCHIVE_FAILED", archive_error_string(out),
                        () -> archive_write_set_options(out, "unknown"));
                archive_write_set_format_ustar(out);
                archive_write_open_memory(out, memory, used);
                archive_entry_set_pathname(entry, "a");
                archive_entry_set_filetype(entry, AE_IFREG);
                archive_entry_set_size(entry, 3);
                archive_write_header(out, entry);
                Rules.same(3L, archive_write_data(out, new byte[] {1, 0, 2}));
            }
            byte[] data = new byte[3];
            try (archive in = reader(memory.limit(used.get()), entry)) {
                Rules.same(3L, archive_read_data(in, data));
                Rules.same(new byte[] {1, 0, 2}, data);
                Rules.same(ARCHIVE_EOF, archive_read_next_header2(in, entry));
            }
            try (archive c = reader(memory.limit(512), entry);
                    archive in = reader(memory, entry)) {
                long code = Libarchive.archive_read_data(c, data, 3);
                Rules.fails("archive_read_data", code, "ARCHIVE_FATAL", archive_error_string(c), () -> archive_read_data(in, data));
            }
            archive_entry_acl_add_entry(entry, ARCHIVE_ENTRY_ACL_TYPE_ACCESS, ARCHIVE_ENTRY_ACL_READ, ARCHIVE_ENTRY_ACL_USER, 7, "ann");
            Rules.same(true, archive_entry_acl_to_text(entry, null, 0).contains("user:ann:r--"));
            Rules.owned(archive_entry_clone(entry));
        }
        Rules.notRun("a constructor that gives NULL, which needs memory to run out");
        Rules.done();
    }

    private static archive reader(BytePointer memory, archive_entry first) {
        archive in = archive_read_new();
        archive_read_support_format_tar(in);
        archive_read_open_memory(in, memory);
        Rules.same(ARCHIVE_OK, archive_read_next_header2(in, first));
        return in;
    }
}
