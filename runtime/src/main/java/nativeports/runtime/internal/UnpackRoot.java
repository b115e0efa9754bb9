package nativeports.runtime.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** One place to unpack into. Code is loaded from it, so no other user may be able to write there. */
final class UnpackRoot {
    static final String CACHE_DIR = "org.bytedeco.javacpp.cachedir";

    private static final String LAYOUT = "nativeports-v1";

    /** A folder that the user or the system provides. Its permissions are never changed. */
    private final Path base;

    /** This user's folder in a base that all users share, or no text. */
    private final String perUser;

    private UnpackRoot(Path base, String perUser) {
        this.base = base;
        this.perUser = perUser;
    }

    /** JavaCPP's own choices come first, in its order. */
    static List<UnpackRoot> all() {
        List<UnpackRoot> roots = new ArrayList<>();
        add(roots, CACHE_DIR, "", "");
        add(roots, "org.bytedeco.javacpp.cacheDir", "", "");
        // A user with no account has the home "?".
        if (!System.getProperty("user.home", "").endsWith("?")) {
            add(roots, "user.home", ".javacpp/cache", "");
        }
        String user = System.getProperty("user.name", "");
        StringBuilder own = new StringBuilder(".nativeports-");
        for (char c : (user.equals("?") ? Permissions.userId() : user).toCharArray()) {
            own.append(c == '.' || c == '-' || (c < 128 && Character.isLetterOrDigit(c)) ? c : '_');
        }
        add(roots, "java.io.tmpdir", "", own.toString());
        // Another user may have been first in a folder that they share.
        add(roots, CACHE_DIR, "", own.toString());
        return roots;
    }

    private static void add(List<UnpackRoot> roots, String property, String below, String perUser) {
        Optional<Path> folder = Platform.path(System.getProperty(property, ""));
        if (folder.isPresent()) {
            roots.add(new UnpackRoot(folder.get().resolve(below), perUser));
        }
    }

    /**
     * Whether another user could put a folder of theirs in the place of ours, because one above it is open to them. A
     * container's volumes are often like that, so such a root still serves when no other does.
     */
    boolean isExposed() throws IOException {
        boolean exposed = false;
        for (Path folder = realBase(); folder != null && Permissions.APPLY; folder = folder.getParent()) {
            Permissions permissions = new Permissions(folder);
            exposed |= !permissions.hasTrustedOwner() || permissions.letsOthersReplaceEntries();
        }
        return exposed;
    }

    /** The private folder of that name, which is made if need be. */
    Path folder(String name) throws IOException {
        return secure(top().resolve(name));
    }

    /** The private folder that holds those. */
    Path top() throws IOException {
        Path top = realBase();
        if (!perUser.isEmpty()) {
            top = secure(top.resolve(perUser));
            if (!Permissions.APPLY) {
                requireOwn(top);
            }
        }
        return secure(top.resolve(LAYOUT));
    }

    private Path realBase() throws IOException {
        Permissions.createPrivate(base);
        return Permissions.APPLY ? base.toRealPath() : base;
    }

    /** Makes sure that a folder of ours exists, and holds nothing that another user could have put there. */
    static Path secure(Path folder) throws IOException {
        Permissions.createPrivate(folder);
        if (!Permissions.APPLY) {
            return folder;
        }
        Permissions found = new Permissions(folder);
        if (found.isLink() || !found.hasTrustedOwner()) {
            throw new IOException(folder + (found.isLink() ? " is a symbolic link" : " belongs to another user"));
        }
        if (found.isWritableByOthers()) {
            replace(folder);
        } else if (!found.isPrivate() && found.isOwn() && Files.isWritable(folder)) {
            Permissions.makePrivate(folder);
        }
        return folder;
    }

    /** The old folder is set aside and not deleted, since another user could lead a deletion out of it. */
    private static void replace(Path folder) throws IOException {
        Permissions.makePrivate(folder);
        if (!Permissions.isSafe(folder)) {
            throw new IOException("other users can write to " + folder + ", and its file system cannot prevent that");
        }
        Files.move(folder, folder.resolveSibling(folder.getFileName() + ".untrusted-" + UUID.randomUUID()));
        Permissions.createPrivate(folder);
        if (!Permissions.isSafe(folder)) {
            throw new IOException("other users can write to " + folder);
        }
    }

    private static void requireOwn(Path folder) throws IOException {
        Path mine = Files.createTempFile(folder, "owner", "");
        UserPrincipal me = Files.getOwner(mine);
        Files.delete(mine);
        if (!Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(me)) {
            throw new IOException(folder + " belongs to another user");
        }
    }

    @Override
    public String toString() {
        return base.resolve(perUser).toString();
    }
}
