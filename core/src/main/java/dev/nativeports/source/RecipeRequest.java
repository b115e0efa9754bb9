package dev.nativeports.source;

import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Linkage;
import java.util.List;
import java.util.Map;

/**
 * What an entry is to be installed for.
 *
 * @param dependencies by port name, the libraries chosen so far
 * @param ports those same ports, dependencies first, once the entry is really installed
 * @param index the entry's position among those of its source
 */
public record RecipeRequest(
        LibraryNeed need, Linkage linkage, Map<String, Library> dependencies, List<InstalledPort> ports, int index) {}
