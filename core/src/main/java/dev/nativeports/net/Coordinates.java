package dev.nativeports.net;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.util.regex.Pattern;

/** The name of a file in a Maven repository. */
record Coordinates(String groupId, String artifactId, String extension, String classifier, String version) {
    private static final Pattern FORM = Pattern.compile("[\\w.+~-]+:[\\w.+~-]+(:[\\w.+~-]*){0,2}:[\\w.+~-]+");

    /** Reads {@code group:artifact[:extension[:classifier]]:version}. */
    static Coordinates parse(String text) {
        if (!FORM.matcher(text).matches() || text.contains("..")) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + text + "' are not Maven coordinates")
                    .hint("write group:artifact[:extension[:classifier]]:version");
        }
        String[] parts = text.split(":", -1);
        return new Coordinates(
                parts[0],
                parts[1],
                parts.length > 3 && !parts[2].isEmpty() ? parts[2] : "jar",
                parts.length > 4 ? parts[3] : "",
                parts[parts.length - 1]);
    }

    /** The version whose folder holds the file. For a timestamped build, that is its snapshot. */
    UploadGuard.Version baseVersion() {
        return new UploadGuard.Version(
                groupId, artifactId, version.replaceFirst("(^|-)[0-9]{8}[.][0-9]{6}-[0-9]+$", "$1SNAPSHOT"));
    }

    String path() {
        return baseVersion().folder() + "/" + fileName();
    }

    String fileName() {
        return artifactId + "-" + version + (classifier.isEmpty() ? "" : "-" + classifier) + "." + extension;
    }
}
