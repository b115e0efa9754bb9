package dev.nativeports.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What {@code install} or {@code bind} gives the rest of the build.
 *
 * @param properties the paths and versions that other plugins may need, by name
 * @param ports the names of the ports that are available
 * @param generatedSources the source root of the generated Java, which the class folder already has compiled
 * @param classFiles the files that were put into the class folder, by their paths below it
 * @param dependencyBindings text that changes when the bindings in a dependency of the project do
 */
public record BuildOutput(
        Map<String, String> properties,
        List<String> ports,
        Path generatedSources,
        Set<String> classFiles,
        String dependencyBindings) {}
