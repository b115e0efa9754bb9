package dev.nativeports.net;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.net.RemoteFiles.Answer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Proves, before an upload, that a repository's "not there" is true. A server may answer 403 or 404 for every file to
 * credentials that may only write. An upload would then replace a release, and Maven would start the list of versions anew.
 *
 * <p>The proof is a file that could be read: one of the same group, a list of versions that lacks the new one, or else a
 * probe that is uploaded under a fresh name.
 */
public final class UploadGuard {
    public static final String METADATA = "maven-metadata.xml";

    private final RemoteFiles files;
    private final String repository;
    private final String serverId;

    private final Set<String> readableGroups = new HashSet<>();
    private final Set<Version> cleared = new HashSet<>();

    /** What was reported as not there, by an answer that cannot be trusted yet. */
    private final Set<String> unproved = new HashSet<>();

    /** The files that were read. No later answer makes one of them missing. */
    private final Set<String> seen = new LinkedHashSet<>();

    /** The groups whose probe could not be read, so that each gets only one. */
    private final Map<String, String> unreadableGroups = new HashMap<>();

    private @Nullable Answer answerForMissing;

    /** One version of an artifact. */
    public record Version(String groupId, String artifactId, String version) {
        public String artifactFolder() {
            return groupId.replace('.', '/') + "/" + artifactId;
        }

        public String folder() {
            return artifactFolder() + "/" + version;
        }

        /** It lies among the version's files, where the same permissions and a repository's rules for names apply. */
        private String freshPath() {
            // A store may take only timestamped names for a snapshot. This one is older than any real build.
            return folder() + "/" + artifactId + "-" + version.replaceFirst("-SNAPSHOT$", "-20000101.000000-1")
                    + "-probe-" + UUID.randomUUID() + ".txt";
        }
    }

    /** {@code repository} names it in messages. */
    public UploadGuard(RemoteFiles files, String repository, String serverId) {
        this.files = files;
        this.repository = repository;
        this.serverId = serverId;
    }

    /** Takes note of what the repository said of one of a version's files. */
    public synchronized void saw(Version version, String path, Answer answer) {
        if (answer == Answer.FOUND) {
            seen.add(path);
            readableGroups.add(version.groupId());
            unproved.remove(path);
        } else if (answer == Answer.FORBIDDEN || !readableGroups.contains(version.groupId())) {
            unproved.add(path);
        }
    }

    /** Fails unless the files and the metadata of this version that were not shown are really not there. */
    public synchronized void requireProof(Version version) throws Exception {
        if (answerForMissing(version) == Answer.FOUND) {
            throw refusal("it answers with content for a file that cannot exist, as a login page does");
        }
        if (!cleared.contains(version)) {
            if (!metadataProves(version) && !readableGroups.contains(version.groupId())) {
                probe(version);
            }
            cleared.add(version);
        }
        // Maven may send credentials only after an upload was challenged, so earlier answers may have been for a guest.
        for (String path : new TreeSet<>(unproved)) {
            if (path.startsWith(version.folder() + "/")) {
                if (!lacks(version, path)) {
                    throw refusal("it has " + path + ", and did not show it when it was first asked");
                }
                unproved.remove(path);
            }
        }
    }

    /** Whether a file gets the same answer as one that cannot exist. That counts once another file has been read. */
    public synchronized boolean lacks(Version version, String path) throws Exception {
        Answer answer = files.ask(path);
        if (seen.contains(path) || !meansMissing(version, answer)) {
            return false;
        }
        // The right to read may have lapsed since it was proved, as a token's does.
        Optional<String> known = seen.stream().findFirst();
        if (answer == Answer.FORBIDDEN && known.isPresent() && files.ask(known.get()) != Answer.FOUND) {
            throw refusal("it no longer shows " + known.get());
        }
        return true;
    }

    private boolean meansMissing(Version version, Answer answer) throws Exception {
        return answer == Answer.MISSING || (answer == Answer.FORBIDDEN && answerForMissing(version) == answer);
    }

    private Answer answerForMissing(Version version) throws Exception {
        if (answerForMissing == null) {
            answerForMissing = files.ask(version.freshPath());
        }
        return answerForMissing;
    }

    /** A snapshot's files get new names, so only its two lists can be lost. */
    private boolean metadataProves(Version version) throws Exception {
        Optional<String> versions = metadata(version, version.artifactFolder());
        boolean hasBuilds = version.version().endsWith("-SNAPSHOT")
                && metadata(version, version.folder()).isPresent();
        return versions.filter(text -> hasBuilds || !text.contains(">" + version.version() + "<"))
                .isPresent();
    }

    private Optional<String> metadata(Version version, String folder) throws Exception {
        String path = folder + "/" + METADATA;
        RemoteFiles.Reply reply = files.read(path);
        if (reply.answer() != Answer.FOUND && !meansMissing(version, reply.answer())) {
            throw refusal("it answers 403 for " + path + ", and 404 for a file that it lacks");
        }
        reply.found().ifPresent(text -> seen.add(path));
        return reply.found();
    }

    private void probe(Version version) throws Exception {
        String group = version.groupId();
        if (!unreadableGroups.containsKey(group)) {
            String path = version.freshPath();
            String text = "nativeports checked that it can read " + path + ". This file may be deleted.\n";
            files.put(path, text);
            RemoteFiles.Reply reply = files.read(path);
            if (reply.found().equals(Optional.of(text))) {
                seen.add(path);
                readableGroups.add(group);
                return;
            }
            String answer = switch (reply.answer()) {
                case FOUND -> "other content";
                case MISSING -> "404";
                case FORBIDDEN -> "403";
            };
            unreadableGroups.put(group, "it took the probe " + path + ", and then answered " + answer + " for it");
        }
        throw refusal(String.valueOf(unreadableGroups.get(group)));
    }

    private PortException refusal(String evidence) {
        return new PortException(
                        ErrorKind.DOWNLOAD_FAILED,
                        "an upload to " + repository + " could replace files that cannot be seen, and is refused")
                .evidence(evidence)
                .hint(
                        "give the credentials in the ",
                        Hint.Term.SERVER,
                        " whose id is " + serverId + " the right to read as well");
    }
}
