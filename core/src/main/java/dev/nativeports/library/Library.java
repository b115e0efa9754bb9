package dev.nativeports.library;

import dev.nativeports.platform.Linkage;
import dev.nativeports.toolchain.CompileFlags;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One coherent install: headers and libraries that belong together.
 *
 * @param version absent when nothing states it
 * @param header the header that marked the install
 * @param linkFlags what a link needs after {@code libraries}, such as {@code -ldl} for a static library
 * @param definitions compile definitions, as {@code NAME} or {@code NAME=value}
 * @param compileFlags further flags that change what the headers mean, each joined to its argument
 * @param facts other things read from the install, such as an implementation's name
 * @param capabilities the outcome of the port's capability checks
 * @param runtimeClosure every shared library that {@code libraries} need, directly or not, dependencies first
 */
public record Library(
        Path prefix,
        @Nullable String version,
        Path header,
        List<Path> includeDirs,
        Linkage linkage,
        List<LibraryFile> libraries,
        List<String> linkFlags,
        List<String> definitions,
        List<String> compileFlags,
        Map<String, String> facts,
        Map<String, Boolean> capabilities,
        List<Needed> runtimeClosure,
        List<Tool> tools) {

    /** The file that stands for the install in the log. */
    public Path mainFile() {
        return libraries.isEmpty() ? header : libraries.get(0).link();
    }

    /** The shared library that holds a static one for the JNI libraries which use it, if one was made. */
    public Optional<LibraryFile> wrapper() {
        return libraries.stream()
                .limit(1)
                .filter(file -> linkage == Linkage.STATIC && file.runtime() != null)
                .findFirst();
    }

    public Library wrappedIn(LibraryFile wrapper) {
        return with(Stream.concat(Stream.of(wrapper), libraries.stream()));
    }

    public Library withoutArchives() {
        return with(libraries.stream().filter(file -> file.soname() != null));
    }

    private Library with(Stream<LibraryFile> files) {
        return new Library(
                prefix,
                version,
                header,
                includeDirs,
                linkage,
                files.toList(),
                linkFlags,
                definitions,
                compileFlags,
                facts,
                capabilities,
                runtimeClosure,
                tools);
    }

    /** The libraries without the stubs. */
    public List<LibraryFile> realLibraries() {
        return libraries.stream().filter(file -> !file.isStub()).toList();
    }

    /** What pkg-config's {@code Cflags} need after the include folders. */
    public Stream<String> flagsBesideFolders() {
        return Stream.concat(
                definitions.stream().map(definition -> "-D" + definition),
                compileFlags.stream().flatMap(CompileFlags::forPkgConfig));
    }

    /** A shared library that the install needs, and the file that satisfies it. */
    public record Needed(String soname, Path path) {
        /** A Mach-O install name is a path. */
        public String fileName() {
            return soname.substring(soname.lastIndexOf('/') + 1);
        }
    }
}
