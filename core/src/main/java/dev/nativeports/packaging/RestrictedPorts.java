package dev.nativeports.packaging;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.archive.JarCopy;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.PrivateNames;
import dev.nativeports.platform.Linkage;
import dev.nativeports.port.JavaNames;
import dev.nativeports.prefix.Redistribution;
import dev.nativeports.ship.RestrictedFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import nativeports.runtime.internal.BindingsBuild;
import nativeports.runtime.internal.Descriptor;
import nativeports.runtime.internal.SmallPrefix;

/**
 * The ports in a jar that may not be redistributed, under whatever package prefix. A port counts if its descriptor says
 * so, or if the project's port of that name does, since jars of earlier releases have no such mark.
 *
 * @param keys what those for the packaged platform go by at run time, unless they use the system's copy anyway
 * @param entries by the name of each entry that must be left out, on any platform, its port
 */
record RestrictedPorts(Set<String> keys, Map<String, String> entries) {
    private static final Pattern ENTRY = Pattern.compile("((?:.*/)?" + Descriptor.FOLDER + "([^/]+)/([^/]+)/)(.*[^/])");

    /** One port's folder for one platform, with its files by their paths below it. */
    private record Folder(String path, String key, String platform, List<String> files) {}

    /** Fails where such a library cannot be taken out: it is linked into another file, or lies in a nested jar. */
    static RestrictedPorts in(Path jar, String platform, List<InstalledPort> ports, PackagingContext context)
            throws IOException {
        RestrictedPorts found = new RestrictedPorts(new TreeSet<>(), new TreeMap<>());
        Map<String, Folder> folders = new TreeMap<>();
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            for (String entry : JarCopy.names(jar)) {
                Matcher name = ENTRY.matcher(entry);
                if (name.matches()) {
                    folders.computeIfAbsent(
                                    name.group(1),
                                    path -> new Folder(path, name.group(2), name.group(3), new ArrayList<>()))
                            .files()
                            .add(name.group(4));
                } else if (entry.endsWith(".jar")) {
                    found.addNested(file, entry, platform, ports, context);
                }
            }
            for (Folder folder : folders.values()) {
                found.add(folder, descriptor(file, folder), folder.platform().equals(platform), ports);
            }
        }
        return found;
    }

    private void add(Folder folder, Properties descriptor, boolean packaged, List<InstalledPort> ports) {
        String name = JavaNames.portOf(folder.key());
        Optional<InstalledPort> own = ports.stream()
                .filter(port ->
                        port.name().equals(name) && !port.need().portfile().redistributable())
                .findFirst();
        String linkage = descriptor.getProperty(RestrictedFiles.LINKAGE);
        if (linkage == null && own.isEmpty()) {
            return;
        }
        boolean isStatic = linkage == null
                ? own.orElseThrow().library().linkage() == Linkage.STATIC
                : linkage.equals(Linkage.STATIC.id());
        Optional<String> binary =
                folder.files().stream().filter(JarWithoutNatives::isNative).findFirst();
        if (packaged && isStatic && binary.isPresent()) {
            throw Redistribution.linkedInto(name, descriptor.getProperty("natives", binary.get()));
        }
        Set<String> named = new TreeSet<>();
        for (String key : descriptor.stringPropertyNames()) {
            if (key.startsWith(RestrictedFiles.FILE) || key.matches("(library|plugin|data)[.][0-9]+")) {
                named.add(descriptor.getProperty(key));
            }
        }
        own.ifPresent(port -> named.addAll(RestrictedFiles.sonames(port)));
        List<String> leftOut = folder.files().stream()
                .filter(file -> named.contains(file)
                        || named.contains(PrivateNames.original(file))
                        || file.startsWith(SmallPrefix.FOLDER))
                .toList();
        leftOut.forEach(file -> entries.put(folder.path() + file, name));
        if (packaged && (!leftOut.isEmpty() || descriptor.containsKey("cacheEntry"))) {
            if (descriptor.containsKey(BindingsBuild.ONLY_FROM)) {
                throw new PortException(
                                ErrorKind.PACKAGING_FAILED,
                                name + " may not be redistributed, and refuses the machine's copy")
                        .evidence("its port allows only a copy from " + descriptor.getProperty(BindingsBuild.ONLY_FROM)
                                + ", so the package could not start")
                        .hint(
                                "if you may pass it on, set \"redistributable\" in the port; otherwise add system to its \"allowedSources\"");
            }
            keys.add(folder.key());
        }
    }

    private void addNested(
            JarFile outer, String entry, String platform, List<InstalledPort> ports, PackagingContext context)
            throws IOException {
        Path jar = context.stagedFile("nested.jar");
        try (InputStream content = outer.getInputStream(outer.getEntry(entry))) {
            Files.copy(content, jar, StandardCopyOption.REPLACE_EXISTING);
        }
        if (!JarCopy.isJar(jar)) {
            return;
        }
        RestrictedPorts nested = in(jar, platform, ports, context);
        if (!nested.entries().isEmpty()) {
            Map.Entry<String, String> file =
                    nested.entries().entrySet().iterator().next();
            throw new PortException(ErrorKind.PACKAGING_FAILED, file.getValue() + " may not be redistributed")
                    .evidence(entry + " in " + outer.getName() + " has " + file.getKey())
                    .hint("package the jar without its dependencies nested in it, so that the library can be left out");
        }
        keys.addAll(nested.keys());
    }

    private static Properties descriptor(JarFile jar, Folder folder) throws IOException {
        Properties values = new Properties();
        if (folder.files().contains(Descriptor.FILE)) {
            try (InputStream content = jar.getInputStream(jar.getEntry(folder.path() + Descriptor.FILE))) {
                values.load(content);
            }
        }
        return values;
    }
}
