package dev.nativeports.api;

import java.nio.file.Path;

/**
 * All that is below {@link #FOLDER} in a class folder. The cache keeps the large files compressed, so a front end saves most of an
 * archiver's time if it has that leave the folder out, and then calls {@link #addTo}.
 */
public interface JarNatives {
    String FOLDER = "META-INF/nativeports/";

    /** Whether they are large enough for that to be quicker. */
    boolean areLarge();

    /** Whether one of them was written after a file, or that is missing. */
    boolean areNewerThan(Path jar);

    /** Adds them to a jar that has none of them. They get the time of its first entry. */
    void addTo(Path jar);
}
