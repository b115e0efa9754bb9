package dev.nativeports.packaging;

import dev.nativeports.prefix.FileTree;
import dev.nativeports.ship.Companions;
import dev.nativeports.ship.PrefixStrings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The data and plugins in a port's runtime package. They get a folder of the package's own, since a distribution has
 * other packages for their usual places.
 */
final class PackagedCompanions {
    private final Companions companions;
    private final PrefixStrings strings;
    private final SystemLayout layout;
    private final String folder;

    PackagedCompanions(Companions companions, PrefixStrings strings, SystemLayout layout, String packageName) {
        this.companions = companions;
        this.strings = strings;
        this.layout = layout;
        folder = layout.root() + "/lib/" + packageName;
    }

    /** Where a path below the install's prefix belongs, without the leading slash. */
    String place(String relative) {
        return companions.leadsFrom(relative) ? folder + "/" + relative : layout.place(relative);
    }

    /** By their paths once installed. One that is opened by its name alone must lie where the system looks. */
    Map<String, Path> plugins() {
        Map<String, Path> plugins = new TreeMap<>();
        companions.plugins().forEach((path, file) -> {
            String name = companions.fromHome(path);
            plugins.put(name.contains("/") ? place(path) : layout.libraryFolder() + "/" + name, file);
        });
        return plugins;
    }

    void addData(FileTree files, String trustStore) throws IOException {
        for (Map.Entry<String, Path> data : companions.data().entrySet()) {
            Optional<String> text = strings.textOf(data.getValue());
            if (text.isPresent()) {
                String moved = strings.moved(text.get(), companions, "/" + folder);
                files.bytes(place(data.getKey()), 0644, moved.getBytes(StandardCharsets.ISO_8859_1));
            } else {
                files.file(place(data.getKey()), data.getValue());
            }
        }
        companions.links().forEach((path, target) -> files.link(folder + "/" + path, "/" + place(target)));
        companions.authorities().forEach(path -> files.link(place(path), trustStore));
    }
}
