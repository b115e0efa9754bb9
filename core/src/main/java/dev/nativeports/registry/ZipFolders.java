package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Map;

/** Reads zip files in place, so that a large registry costs only its directory. */
final class ZipFolders {
    private ZipFolders() {}

    /** The top of a zip file. It stays open while anything refers to a path in it. */
    static Path open(Path zip) {
        try {
            return FileSystems.newFileSystem(zip, Map.of()).getPath("/");
        } catch (IOException | ProviderNotFoundException e) {
            throw new PortException(ErrorKind.BAD_ARCHIVE, zip + " is not a readable zip file", e)
                    .evidence(String.valueOf(e.getMessage()))
                    .hint("delete it, so that it is fetched again");
        }
    }
}
