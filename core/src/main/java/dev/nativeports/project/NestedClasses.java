package dev.nativeports.project;

import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The class files that another compiler made from the generated sources, as an IDE's does. Compilers and Java releases
 * differ in the anonymous and synthetic classes that they write.
 */
final class NestedClasses {
    private static final String ENDING = ".class";

    private NestedClasses() {}

    /** Those in a folder that are nested in a class among {@code names}, and are not among them themselves. */
    static List<String> besides(Set<String> names, Path folder) throws IOException {
        Set<String> packages = new HashSet<>();
        for (String name : names) {
            if (name.endsWith(ENDING)) {
                packages.add(name.substring(0, name.lastIndexOf('/') + 1));
            }
        }
        List<String> found = new ArrayList<>();
        for (String each : packages) {
            for (Path file : Trees.children(folder.resolve(each))) {
                String name = each + file.getFileName();
                if (name.endsWith(ENDING) && !names.contains(name) && isNested(name, names)) {
                    found.add(name);
                }
            }
        }
        return found;
    }

    /** The outer class may have a dollar in its own name. */
    private static boolean isNested(String name, Set<String> names) {
        for (int end = name.indexOf('$'); end >= 0; end = name.indexOf('$', end + 1)) {
            if (names.contains(name.substring(0, end) + ENDING)) {
                return true;
            }
        }
        return false;
    }
}
