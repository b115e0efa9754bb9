package dev.nativeports.ship;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.DisabledPort;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.port.portfile.RuntimeCheck;
import dev.nativeports.port.portfile.RuntimeSpec;
import dev.nativeports.store.Hashes;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the properties that {@code nativeports.runtime.Descriptor} reads. Equal ports give equal bytes. */
final class DescriptorText {

    private final Map<String, String> values = new TreeMap<>(Map.of("formatVersion", "1"));

    private DescriptorText() {}

    static byte[] of(DisabledPort port) {
        DescriptorText text = new DescriptorText();
        text.put("origin", "disabled");
        text.put("disabled", port.reason());
        return text.bytes();
    }

    static byte[] of(InstalledPort port, ShippedPort shipped) {
        DescriptorText text = new DescriptorText();
        text.describe(port);
        text.locate(port.library(), shipped);
        Installation installation = port.installation();
        if (installation != null && shipped.libraries().isEmpty()) {
            text.put("cacheEntry", installation.entry());
        }
        RuntimeSpec spec = port.need().portfile().runtime();
        if (spec != null) {
            text.instruct(port.name(), spec);
        }
        return text.bytes();
    }

    private void describe(InstalledPort port) {
        Library library = port.library();
        put("origin", port.origin().id());
        put("version", library.version());
        String minimum = port.need().minimum();
        if (minimum != null && !LibraryVersions.parts(minimum).isEmpty()) {
            put("minimum", join(".", LibraryVersions.parts(minimum)));
        }
        list("dependency", port.dependencies().stream().map(InstalledPort::name).toList());
        list("feature", port.need().port().features());
        list("includeDir", library.includeDirs());
        list("definition", library.definitions());
        library.capabilities().forEach((name, outcome) -> put("capability." + name, outcome));
        library.facts().forEach((name, fact) -> put("fact." + name, fact));
        List<String> packages = new ArrayList<>();
        new TreeMap<>(port.need().portfile().packages())
                .forEach((manager, name) -> packages.add(manager + ": " + name));
        put("packages", packages.isEmpty() ? null : String.join(", ", packages));
    }

    private void locate(Library library, ShippedPort shipped) {
        Map<String, Path> own = ShippedPort.own(library);
        Map<String, Path> all = ShippedPort.needed(library);
        list("needed", all.keySet());
        list("library", own.keySet());
        // A JNI library cannot ask for a library that has no soname, and looks for its symbols globally.
        own.forEach((name, file) -> {
            if (Binaries.lacksSoname(file)) {
                put("global", true);
                put("noSoname." + name, true);
            }
        });
        all.putAll(own);
        all.keySet().removeAll(shipped.libraries().keySet());
        all.forEach((name, file) -> {
            put("path." + name, file);
            if (own.containsKey(name)) {
                put("builtSize." + name, file.toFile().length());
            }
        });
        putName("linker", shipped.linker());
        putName("jni", shipped.jni());
        putName("base", shipped.base());
        if (!shipped.libraries().isEmpty()) {
            put("bundled", true);
        }
        StringBuilder hashes = new StringBuilder();
        shipped.binaries().forEach((name, file) -> {
            hashes.append(name).append(' ').append(Hashes.sha256(file)).append('\n');
            if (!file.equals(shipped.base())) {
                put("size." + name, file.toFile().length());
            }
        });
        put("contentHash", Hashes.sha256(hashes.toString()).substring(0, 20));
    }

    private void instruct(String port, RuntimeSpec spec) {
        list("directory", spec.directories());
        put("global", spec.global() ? true : null);
        put("hint", spec.hint());
        RuntimeSpec.Version version = spec.version();
        if (version == null) {
            return;
        }
        RuntimeCheck.require(port, version);
        put("versionFunction", version.function());
        put("versionResult", version.resultOrDefault());
        list(
                "versionEncoding",
                version.encodings().stream().map(DescriptorText::encode).toList());
        put("versionFileName", version.fileName());
    }

    private static String encode(RuntimeSpec.Encoding encoding) {
        return Objects.requireNonNullElse(encoding.below(), Integer.MAX_VALUE) + " " + join(" ", encoding.divisors());
    }

    private static String join(String separator, List<?> items) {
        return items.stream().map(String::valueOf).collect(Collectors.joining(separator));
    }

    private void put(String key, @Nullable Object value) {
        if (value != null) {
            values.put(key, value.toString());
        }
    }

    private void putName(String key, @Nullable Path file) {
        put(key, file == null ? null : ShippedPort.name(file));
    }

    private void list(String key, Collection<?> items) {
        int index = 0;
        for (Object item : items) {
            put(key + "." + index++, item);
        }
    }

    /** {@code Properties.store} would add the date, and its order varies. */
    private byte[] bytes() {
        StringBuilder text = new StringBuilder();
        values.forEach((key, value) ->
                text.append(escape(key, " =:#!") + "=" + escape(value, value.startsWith(" ") ? " " : "") + "\n"));
        return text.toString().getBytes(StandardCharsets.US_ASCII);
    }

    private static String escape(String text, String special) {
        StringBuilder escaped = new StringBuilder();
        text.chars().forEach(c -> {
            boolean plain = c >= ' ' && c <= '~' && c != '\\' && special.indexOf(c) < 0;
            escaped.append(
                    plain ? Character.toString(c) : "\\u" + HexFormat.of().toHexDigits((char) c));
        });
        return escaped.toString();
    }
}
