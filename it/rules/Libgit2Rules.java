import static nativeports.libgit2.Libgit2Api.*;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import nativeports.libgit2.Libgit2;
import nativeports.libgit2.Libgit2.*;

public class Libgit2Rules {
    public static void main(String[] args) throws Exception {
        git_libgit2_init();
        int code = Libgit2.git_repository_open(new git_repository(), "/missing");
        Rules.fails("git_repository_open", code, "GIT_ENOTFOUND", git_error_last().message().getString(), () -> git_repository_open("/missing"));
        Path folder = Files.createTempDirectory("git");
        try (git_repository repository = git_repository_init(folder.toString(), 1)) {
            history(repository, commit(repository));
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
            }
        }
        try (git_buf tidy = git_message_prettify("a  ", 0, (byte) '#')) {
            Rules.same(tidy.ptr(), "a\n");
        }
        Rules.done();
    }

    private static git_oid commit(git_repository repository) {
        git_oid id = git_blob_create_from_buffer(repository, new byte[] {1, 0, 2});
        try (git_blob blob = git_blob_lookup(repository, id);
                git_treebuilder builder = git_treebuilder_new(repository, null);
                git_signature ann = git_signature_new("Ann", "ann@example.org", 0, -60)) {
            Rules.same(new byte[] {1, 0, 2}, git_blob_rawcontent(blob));
            Rules.borrowed(git_treebuilder_insert(builder, "a", id, GIT_FILEMODE_BLOB));
            try (git_tree tree = git_tree_lookup(repository, git_treebuilder_write(builder))) {
                Rules.borrowed(git_tree_entry_byname(tree, "a"));
                Rules.owned(git_tree_entry_bypath(tree, "a"));
                Rules.borrowed(git_tree_owner(tree));
                return git_commit_create_v(repository, "HEAD", ann, ann, null, "First", tree, 0);
            }
        }
    }

    private static void history(git_repository repository, git_oid id) {
        try (git_commit commit = git_commit_lookup(repository, id);
                git_revwalk walk = git_revwalk_new(repository);
                git_reference_iterator references = git_reference_iterator_new(repository);
                git_strarray names = git_reference_list(repository);
                git_oid next = new git_oid()) {
            Rules.same(-60, git_commit_time_offset(commit));
            Rules.borrowed(git_commit_author(commit));
            Rules.same(true, git_oid_cmp(next, id) < 0);
            Rules.same(1L, names.count());
            Rules.owned(git_reference_next(references));
            Rules.same(null, git_reference_next(references));
            git_revwalk_push_head(walk);
            Rules.same(GIT_OK, git_revwalk_next(next, walk));
            Rules.same(GIT_ITEROVER, git_revwalk_next(next, walk));
            int code = Libgit2.git_revwalk_next(null, walk);
            Rules.fails("git_revwalk_next", code, "GIT_ERROR", git_error_last().message().getString(), () -> git_revwalk_next(null, walk));
        }
        try (git_config config = git_repository_config_snapshot(repository);
                git_config_entry entry = git_config_get_entry(config, "core.bare")) {
            Rules.same(1, git_config_get_bool(config, "core.bare"));
            Rules.same(entry.value(), git_config_get_string(config, "core.bare"));
        }
    }
}
