package dev.nativeports.ship;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.library.DisabledPort;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.portfile.RuntimeCheck;
import dev.nativeports.port.portfile.RuntimeSpec;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import nativeports.runtime.internal.BindingsBuild;
import nativeports.runtime.internal.Descriptor;
import org.jspecify.annotations.Nullable;

/**
 * Writes the properties that the runtime's {@code Descriptor} reads. Equal ports give equal bytes. The
 * {@code NativePorts} of any plugin version may read them, so no key ever changes its meaning.
 */
public final class DescriptorText {
    private final Map<String, String> values = new TreeMap<>(Map.of("formatVersion", "1"));
    private final JavaNames names;
    private final boolean portable;

    /** The descriptor of a portable jar names no folder of this machine. */
    DescriptorText(JavaNames names, boolean portable) {
        this.names = names;
        this.portable = portable;
    }

    byte[] of(DisabledPort port) {
        put("origin", "disabled");
        put(
                "disabled",
                portable
                        ? "it could not be had for " + port.port().triplet() + "; the build's log says why"
                        : port.reason());
        return bytes();
    }

    /** With {@code dependedOn}, another port's library asks for this one's by name. */
    byte[] of(
            InstalledPort port,
            ShippedPort shipped,
            String contentHash,
            @Nullable Bindings bindings,
            boolean dependedOn) {
        put("loader", ShippedRuntime.LOADER);
        put("build", bindings == null ? null : bindings.build());
        put("contentHash", contentHash);
        describe(port);
        locate(port.library(), shipped);
        if (port.need().portfile().refusesMachineCopies()) {
            LoadedLibraries.own(port.library()).entrySet().stream()
                    .findFirst()
                    .map(first ->
                            shipped.unpacked().getOrDefault(shipped.bundled().name(first.getKey()), first.getValue()))
                    .ifPresent(file ->
                            put(BindingsBuild.CHECKSUM, Io.get("read " + file, () -> BindingsBuild.checksum(file))));
        }
        Path jni = shipped.jni();
        Set<String> own = LoadedLibraries.own(port.library()).keySet();
        boolean linked = jni != null
                && Binaries.read(jni).needed().stream()
                        .map(LoadedLibraries::lastSegment)
                        .anyMatch(own::contains);
        flag("byName", dependedOn || linked);
        Installation installation = port.installation();
        if (installation != null && shipped.bundled().libraries().isEmpty() && !portable) {
            put("cacheEntry", installation.entry());
        }
        flag("portable", portable);
        shipped.bundled().prefix().keys().forEach(this::put);
        if (portable || !shipped.bundled().libraries().isEmpty()) {
            RuntimeSpec.Carry carry = RuntimeSpec.Carry.of(port.need().portfile());
            flag("loadPlugins", carry.loadPlugins());
            carry.environment()
                    .forEach((name, value) ->
                            put("environment." + name, shipped.bundled().lacks(value) ? null : value));
        }
        RuntimeSpec spec = port.need().portfile().runtime();
        if (spec != null) {
            instruct(port.name(), spec);
            Stream.of(
                            spec.environment(),
                            spec.environmentBySource()
                                    .getOrDefault(port.origin().id(), Map.of()))
                    .forEach(variables -> variables.forEach((name, value) -> put("variable." + name, value)));
        }
        return bytes();
    }

    private void describe(InstalledPort port) {
        Library library = port.library();
        put("origin", port.origin().id());
        put("version", library.version());
        if (!port.need().port().about().derived() && !port.origin().isSystem()) {
            put(BindingsBuild.PORT_VERSION, port.need().port().version());
        }
        if (port.need().portfile().refusesMachineCopies()) {
            put(
                    BindingsBuild.ONLY_FROM,
                    String.join(" or ", port.need().portfile().allowedSources()));
        }
        String minimum = port.need().minimum();
        if (minimum != null && !LibraryVersions.parts(minimum).isEmpty()) {
            put("minimum", join(".", LibraryVersions.parts(minimum)));
        }
        ceilings(port.need().range()).forEach(this::put);
        list(
                "dependency",
                port.dependencies().stream().map(each -> names.key(each.name())).toList());
        list("feature", port.need().port().features());
        list("includeDir", portable ? List.of() : library.includeDirs());
        list("definition", library.definitions());
        library.capabilities().forEach((name, outcome) -> put("capability." + name, outcome));
        library.facts().forEach((name, fact) -> put("fact." + name, fact));
        List<String> packages = new ArrayList<>();
        new TreeMap<>(port.need().portfile().packages())
                .forEach((manager, name) -> packages.add(manager + ": " + name));
        put("packages", packages.isEmpty() ? null : String.join(", ", packages));
    }

    /** The keys and values that state a range's upper bounds. */
    public static Map<String, String> ceilings(VersionRange range) {
        Map<String, String> bounds = new TreeMap<>();
        Optional.ofNullable(range.below())
                .ifPresent(below -> bounds.put("below", join(".", LibraryVersions.parts(below))));
        Optional.ofNullable(range.version())
                .ifPresent(start -> bounds.put("beginsWith", join(".", LibraryVersions.parts(start))));
        return bounds;
    }

    private void locate(Library library, ShippedPort shipped) {
        BundledFiles bundled = shipped.bundled();
        Map<String, Path> own = LoadedLibraries.own(library);
        list("needed", bundled.needed().stream().map(bundled::name).distinct().toList());
        list("library", own.keySet().stream().map(bundled::name).toList());
        list("plugin", bundled.plugins().keySet());
        list("data", bundled.data().keySet());
        bundled.privateNames().forEach((soname, name) -> put("original." + name, soname));
        own.forEach((name, file) -> {
            // Of a file's several names, the port's own is the one that another copy has.
            put("original." + bundled.name(name), bundled.privateNames().containsKey(name) ? name : null);
            // By this the loader sees whether the process has the library under another name.
            Binaries.exportedSymbols(file).stream()
                    .filter(symbol -> Character.isLetter(symbol.charAt(0)))
                    .min(Comparator.naturalOrder())
                    .ifPresent(symbol -> put("sample." + bundled.name(name), symbol));
            // A JNI library cannot ask for a library that has no soname, and looks for its symbols globally.
            if (Binaries.lacksSoname(file)) {
                put("global", true);
                put("noSoname." + bundled.name(name), true);
            }
        });
        Map<String, Path> outside = LoadedLibraries.needed(library);
        outside.putAll(own);
        outside.keySet().removeIf(name -> portable || bundled.libraries().containsKey(name));
        outside.forEach((name, file) -> {
            put("path." + name, file);
            put("builtSize." + name, own.containsKey(name) ? file.toFile().length() : null);
        });
        putName(Descriptor.LINKER, shipped.linker());
        putName("natives", shipped.jni());
        putName("base", shipped.base());
        flag("bundled", !bundled.libraries().isEmpty());
        shipped.unpacked()
                .forEach((name, file) -> put("size." + name, file.toFile().length()));
    }

    private void instruct(String port, RuntimeSpec spec) {
        list("directory", spec.directories());
        flag("global", spec.global());
        put("hint", spec.hint());
        RuntimeSpec.Version version = spec.version();
        if (version == null) {
            return;
        }
        RuntimeCheck.require(port, version);
        put("versionFunction", version.function());
        put("versionResult", version.resultOrDefault());
        put("versionArgument", version.argument());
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

    void put(String key, @Nullable Object value) {
        if (value != null) {
            values.put(key, value.toString());
        }
    }

    /** The runtime asks only whether the key is there. */
    private void flag(String key, boolean set) {
        put(key, set ? "true" : null);
    }

    private void putName(String key, @Nullable Path file) {
        put(key, file == null ? null : LoadedLibraries.name(file));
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
