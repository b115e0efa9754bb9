package dev.nativeports.inventory;

import dev.nativeports.format.purl.PackageUrl;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.platform.Target;
import dev.nativeports.port.JavaNames;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import nativeports.runtime.internal.Descriptor;
import nativeports.runtime.internal.SmallPrefix;
import org.jspecify.annotations.Nullable;

/** What a port's descriptor says of its files. It is all that the jars of earlier releases have. */
final class DescriptorFacts {
    private final String key;
    private final String platform;
    private final Properties values = new Properties();

    DescriptorFacts(String key, String platform) {
        this.key = key;
        this.platform = platform;
    }

    void load(byte[] text) throws IOException {
        values.load(new ByteArrayInputStream(text));
    }

    /** Whether the record is of the same build. A shaded jar takes each file from the first jar that has it. */
    boolean fits(PortRecord record) {
        return values.getProperty("contentHash", "").equals(record.contentHash())
                && values.getProperty("origin", "").equals(record.source())
                && (!values.containsKey("version")
                        || record.version() == null
                        || values.getProperty("version").equals(record.version()));
    }

    /** Whether a build compiled the file: a JNI library, the native linker, or the shared form of a static library. */
    boolean isGenerated(String entry) {
        return Stream.of("natives", "jni", "linker", Descriptor.LINKER)
                        .map(values::getProperty)
                        .anyMatch(entry::equals)
                || list("library").contains(entry);
    }

    /** Whether the build put a file there. The prefix has an index of its own. */
    boolean lists(String entry) {
        return values.containsKey("size." + entry)
                || (values.containsKey(SmallPrefix.HOME) && entry.startsWith(SmallPrefix.FOLDER));
    }

    /** Those that the build put into the folder, but for the prefix. */
    List<String> files() {
        return values.stringPropertyNames().stream()
                .filter(name -> name.startsWith("size."))
                .map(name -> name.substring("size.".length()))
                .sorted()
                .toList();
    }

    boolean otherSize(String entry, long size) {
        return !values.getProperty("size." + entry, Long.toString(size)).equals(Long.toString(size));
    }

    Optional<String> original(String entry) {
        return Optional.ofNullable(values.getProperty("original." + entry));
    }

    @Nullable
    String base() {
        return values.getProperty("base");
    }

    PortRecord asRecord() {
        String name = JavaNames.portOf(key);
        String version = values.getProperty("version");
        String source = values.getProperty("origin", "unknown");
        String purl = PackageUrl.of("generic", "", name, version).canonical();
        boolean carried = values.containsKey("bundled") || list("library").isEmpty();
        List<FileRecord> files = new ArrayList<>();
        list("library")
                .forEach(file -> files.add(new FileRecord(
                        original(file).orElse(file), true, carried, version, source, purl, null, null, null)));
        list("needed").stream()
                .filter(file -> values.containsKey("path." + file) && !RuntimeLibraries.C_LIBRARY.has(file))
                .forEach(file -> files.add(new FileRecord(
                        file, false, false, null, "unknown", PortRecorder.nameOnly(file), null, null, null)));
        String target = Stream.of(Target.values())
                .map(Target::triplet)
                .filter(triplet -> triplet.jarPlatform().equals(platform))
                .map(triplet -> triplet.name())
                .findFirst()
                .orElse(platform);
        return new PortRecord(
                PortRecord.FORMAT_VERSION,
                name,
                version,
                null,
                source,
                target,
                null,
                carried,
                null,
                null,
                purl,
                null,
                null,
                List.of(),
                list("dependency").stream().map(JavaNames::portOf).toList(),
                List.of(),
                files,
                null);
    }

    private List<String> list(String name) {
        List<String> items = new ArrayList<>();
        while (values.containsKey(name + "." + items.size())) {
            items.add(values.getProperty(name + "." + items.size()));
        }
        return items;
    }
}
