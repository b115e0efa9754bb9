package dev.nativeports.probe;

import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.LibraryNeed;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Whether a library fits the installs chosen for the ports that it depends on. */
final class DependencyAgreement {
    private DependencyAgreement() {}

    /** By what the library says that it was built for. An unknown version on either side contradicts nothing. */
    static Optional<Mismatch> byFacts(
            LibraryNeed need,
            @Nullable String version,
            Map<String, String> facts,
            Map<String, ChosenLibrary> dependencies) {
        for (Map.Entry<String, ChosenLibrary> dependency : new TreeMap<>(dependencies).entrySet()) {
            String name = dependency.getKey();
            String builtFor = facts.get(name);
            String chosen = dependency.getValue().version();
            if (builtFor == null || chosen == null) {
                continue;
            }
            List<BigInteger> wanted = LibraryVersions.parts(builtFor);
            List<BigInteger> have = LibraryVersions.parts(chosen);
            int compared = need.portfile().probe().agreeParts().getOrDefault(name, 1);
            int parts = Math.max(0, Math.min(compared, Math.min(wanted.size(), have.size())));
            if (!wanted.subList(0, parts).equals(have.subList(0, parts))) {
                return Optional.of(new Mismatch.BuiltForAnother(version, name, builtFor, chosen, parts == 1));
            }
        }
        return Optional.empty();
    }

    /** By the sonames that the library asks for: two ABIs of one library cannot share a process. */
    static Optional<Mismatch> bySonames(
            @Nullable String version, List<String> needed, Map<String, ChosenLibrary> dependencies) {
        for (ChosenLibrary choice : dependencies.values()) {
            Library library = choice.library();
            for (LibraryFile file : library == null ? List.<LibraryFile>of() : library.libraries()) {
                String soname = file.soname();
                if (soname == null || !soname.contains(".so.")) {
                    continue;
                }
                String stem = soname.substring(0, soname.indexOf(".so.") + ".so.".length());
                for (String name : needed) {
                    if (name.startsWith(stem) && !name.equals(soname)) {
                        return Optional.of(new Mismatch.AnotherSoname(version, choice.name(), name, soname));
                    }
                }
            }
        }
        return Optional.empty();
    }
}
