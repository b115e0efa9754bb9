package nativeports.runtime.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Who can change a file or folder on Unix. Links are not followed. */
final class Permissions {
    /** Elsewhere a new folder inherits its parent's access list, and none of this applies. */
    static final boolean APPLY =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

    private static final int ROOT = 0;
    private static final int UNKNOWN = -1;
    private static final int TYPE = 0170000;
    private static final int LINK = 0120000;
    private static final int STICKY = 01000;
    private static final int GROUP_WRITE = 020;
    private static final int OTHER_WRITE = 02;
    private static final int GROUP_AND_OTHER = 077;

    private static volatile int currentUser = UNKNOWN;

    private final Path path;
    private final int mode;
    private final int owner;

    Permissions(Path path) throws IOException {
        Map<String, Object> attributes = Files.readAttributes(path, "unix:mode,uid", LinkOption.NOFOLLOW_LINKS);
        this.path = path;
        this.mode = (Integer) Objects.requireNonNull(attributes.get("mode"));
        this.owner = (Integer) Objects.requireNonNull(attributes.get("uid"));
    }

    /** Creates a folder and its missing parents for this user alone, whatever the umask. */
    static void createPrivate(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return;
        }
        if (APPLY) {
            Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(ownerOnly()));
        } else {
            Files.createDirectories(folder);
        }
    }

    static void makePrivate(Path path) throws IOException {
        if (APPLY) {
            Files.setPosixFilePermissions(path, ownerOnly());
        }
    }

    /** Whether only this user and root can change it. */
    static boolean isSafe(Path path) throws IOException {
        if (!APPLY) {
            return true;
        }
        Permissions permissions = new Permissions(path);
        return permissions.hasTrustedOwner() && !permissions.isWritableByOthers();
    }

    /** Tells apart the users who have no name. */
    static String userId() {
        try {
            return APPLY ? Integer.toUnsignedString(currentUser()) : "";
        } catch (IOException e) {
            return "";
        }
    }

    boolean isLink() {
        return (mode & TYPE) == LINK;
    }

    boolean isOwn() throws IOException {
        return owner == currentUser();
    }

    boolean hasTrustedOwner() throws IOException {
        return owner == ROOT || isOwn();
    }

    boolean isPrivate() {
        return (mode & GROUP_AND_OTHER) == 0;
    }

    boolean isWritableByOthers() throws IOException {
        return (mode & OTHER_WRITE) != 0 || ((mode & GROUP_WRITE) != 0 && !hasOwnersOwnGroup());
    }

    /** In a sticky folder, such as /tmp, a user can rename only their own entries. */
    boolean letsOthersReplaceEntries() throws IOException {
        return (mode & STICKY) == 0 && isWritableByOthers();
    }

    /** Many systems give each user a group of the same name with no other member, and a umask that lets it write. */
    private boolean hasOwnersOwnGroup() throws IOException {
        PosixFileAttributes names = Files.readAttributes(path, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        return names.group().getName().equals(names.owner().getName());
    }

    private static Set<PosixFilePermission> ownerOnly() {
        return PosixFilePermissions.fromString("rwx------");
    }

    /** Java has no call for it, and in a container the user often has no name to look up. */
    private static int currentUser() throws IOException {
        if (currentUser == UNKNOWN) {
            String status = Platform.text("/proc/self/status");
            int line = status.indexOf("\nUid:");
            // The real id comes before the effective one.
            currentUser = line < 0
                    ? ownerOfNewFile()
                    : Integer.parseUnsignedInt(status.substring(line).split("\t", 4)[2]);
        }
        return currentUser;
    }

    private static int ownerOfNewFile() throws IOException {
        Path file = File.createTempFile("nativeports", "").toPath();
        try {
            return new Permissions(file).owner;
        } finally {
            Files.delete(file);
        }
    }
}
