package dev.nativeports.source;

import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Linkage;
import java.util.Map;

/**
 * What an entry is to be installed for.
 *
 * @param dependencies by port name, the libraries chosen so far
 * @param index the entry's position among those of its source
 */
public record RecipeRequest(LibraryNeed need, Linkage linkage, Map<String, Library> dependencies, int index) {}
