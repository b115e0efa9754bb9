package dev.nativeports.bind;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.Headers;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.BindingsSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One port to bind.
 *
 * @param dependencies those that have bindings, direct or not
 */
record BindJob(InstalledPort port, BindingsSpec spec, Headers headers, List<Done> dependencies) {

    /** A port that is bound. */
    record Done(Bindings bindings, Headers headers, Map<String, String> types) {}

    Triplet triplet() {
        return port.need().port().triplet();
    }

    List<Path> classPath() {
        return dependencies.stream().map(done -> done.bindings().classes()).toList();
    }

    /** The port's own first, so that its headers win over another copy beside a dependency. */
    List<Path> includeDirs() {
        return libraries()
                .flatMap(library -> library.includeDirs().stream())
                .distinct()
                .toList();
    }

    List<String> definitions() {
        Stream<String> forBindings = ports().flatMap(
                        each -> Stream.ofNullable(each.need().portfile().bindings()))
                .flatMap(each -> each.definitions().stream());
        return Stream.concat(libraries().flatMap(library -> library.definitions().stream()), forBindings)
                .distinct()
                .toList();
    }

    private Stream<Library> libraries() {
        return ports().map(InstalledPort::library);
    }

    Stream<InstalledPort> ports() {
        return Stream.concat(Stream.of(port), port.allDependencies().stream());
    }
}
