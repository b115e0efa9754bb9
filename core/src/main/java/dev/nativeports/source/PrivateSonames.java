package dev.nativeports.source;

import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.DynamicStrings;
import dev.nativeports.port.portfile.TextRule;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Gives a prefix's copy of a library a name of its own. The loader takes any loaded library with the right soname, so a
 * JVM that has loaded the system's older C++ library would otherwise hand that to a fallback which needs a newer one.
 */
public final class PrivateSonames {
    public static final TextRule SONAME =
            TextRule.matching("lib[\\w+-]{3,}[.]so[.\\w]*", "a soname such as libstdc++.so.6");

    private static final int TAG_LENGTH = 3;

    private PrivateSonames() {}

    public static void rename(Path prefix, List<String> sonames, String port) throws IOException {
        if (sonames.isEmpty()) {
            return;
        }
        Map<Path, Binary> binaries = new TreeMap<>();
        for (Path file : Trees.files(prefix)) {
            DynamicStrings.describe(file).ifPresent(binary -> binaries.put(file, binary));
        }
        for (String soname : sonames) {
            if (!SONAME.accepts(soname)) {
                throw SourcesCheck.invalid(port)
                        .evidence("privateLibraries is '" + soname + "', which is not " + SONAME.expected());
            }
            List<Path> owners = binaries.entrySet().stream()
                    .filter(file -> soname.equals(file.getValue().soname()))
                    .map(Map.Entry::getKey)
                    .toList();
            if (owners.isEmpty()) {
                throw SourcesCheck.invalid(port)
                        .evidence("privateLibraries names " + soname + ", which no unpacked library has as its soname");
            }
            String name = privateName(soname, owners.get(0));
            for (Map.Entry<Path, Binary> file : binaries.entrySet()) {
                if (owners.contains(file.getKey()) || file.getValue().needed().contains(soname)) {
                    DynamicStrings.replace(file.getKey(), soname, name);
                }
            }
            for (Path owner : owners) {
                Files.move(owner, owner.resolveSibling(name));
            }
        }
        // A link under the old name would capture everything that searches this folder.
        for (Path file : Trees.files(prefix)) {
            if (!Files.exists(file)) {
                Files.delete(file);
            }
        }
    }

    /** As long as the old name, so that it fits in place, and different for different builds of the library. */
    private static String privateName(String soname, Path library) {
        int suffix = soname.indexOf(".so");
        String tag = new BigInteger(Hashes.sha256(library), 16).toString(36);
        return soname.substring(0, suffix - TAG_LENGTH)
                + tag.substring(tag.length() - TAG_LENGTH)
                + soname.substring(suffix);
    }
}
