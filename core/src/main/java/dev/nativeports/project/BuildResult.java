package dev.nativeports.project;

import dev.nativeports.ship.FileSet;
import java.util.List;
import java.util.Map;

/**
 * Everything that {@code install} or {@code bind} does to a project, as a value that a later build can apply again.
 *
 * @param available the names of the ports that are there
 * @param output the files of the report and the usage, by path below the output folder
 * @param sources the generated Java, by path below its source root
 * @param classes the files for the class path
 */
public record BuildResult(
        List<String> lines,
        List<String> warnings,
        Map<String, String> properties,
        List<String> available,
        FileSet output,
        FileSet sources,
        FileSet classes) {
    /** The file among the output that says which bindings of dependencies the project is compiled against. */
    static final String REUSED = "reused.txt";
}
