package dev.nativeports.mojo;

import dev.nativeports.api.Engine;
import dev.nativeports.api.NewPortOptions;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Writes a port into <code>ports/</code>, from an installed library, a package, a prefix, an archive, a git repository,
 * a vcpkg.json or another port.
 */
@Mojo(name = "new", requiresProject = false, aggregator = true, threadSafe = true)
public final class NewMojo extends PortsMojo {
    /** The port's name. The default is the name in the manifest, or else one that suits what it starts from. */
    @Parameter(property = "nativeports.port")
    private @Nullable String port;

    /** What to start from, as a POM would name it: <code>pkgconfig:MODULE</code>, <code>conda:PACKAGE</code>, <code>apt:PACKAGE</code> or <code>folder:PATH</code>. */
    @Parameter(property = "nativeports.from")
    private @Nullable String from;

    /** The name of the library's pkg-config file. The default is one named like the port. */
    @Parameter(property = "nativeports.pkgConfig")
    private @Nullable String pkgConfig;

    /** The headers to bind, as C code includes them. The default is those that declare the library's functions. */
    @Parameter(property = "nativeports.headers")
    private List<String> headers = List.of();

    /** The libraries to link, without prefix or suffix. The default is pkg-config's, or else the install's. */
    @Parameter(property = "nativeports.libraries")
    private List<String> libraries = List.of();

    /** Macros that the headers demand, as NAME or NAME=value. */
    @Parameter(property = "nativeports.definitions")
    private List<String> definitions = List.of();

    /** Binds the C++ API of a library that also has a C API. */
    @Parameter(property = "nativeports.cpp", defaultValue = "false")
    private boolean cpp;

    /** The folder in which the library is installed. The port will look there too. */
    @Parameter(property = "nativeports.prefix")
    private @Nullable String prefix;

    /** A source archive or a prebuilt one: a file, a URL or Maven coordinates. It is built, to see what it installs. */
    @Parameter(property = "nativeports.archive")
    private @Nullable String archive;

    /** A git repository, as an address or a folder. Its commit is built, to see what it installs. */
    @Parameter(property = "nativeports.git")
    private @Nullable String git;

    /** A commit, tag or branch of that repository; the port pins its hash. The default is the default branch. */
    @Parameter(property = "nativeports.commit")
    private @Nullable String commit;

    /** A port to copy from the built-in registry or another, as <code>NAME</code> or <code>NAME@VERSION</code>. */
    @Parameter(property = "nativeports.fork")
    private @Nullable String fork;

    /** Patch files to add to that copy, which then comes only from its own build. */
    @Parameter(property = "nativeports.patches")
    private List<String> patches = List.of();

    /** Arguments for the build system of the archive or repository. */
    @Parameter(property = "nativeports.buildOptions")
    private List<String> buildOptions = List.of();

    /** A <code>vcpkg.json</code> to start from, or its folder. */
    @Parameter(property = "nativeports.manifest")
    private @Nullable String manifest;

    /** The library's licence as an SPDX expression. The default is the one detected. */
    @Parameter(property = "nativeports.license")
    private @Nullable String license;

    /** The port's version. The default is the library's. */
    @Parameter(property = "nativeports.libraryVersion")
    private @Nullable String libraryVersion;

    @Override
    protected void run(Engine engine) {
        engine.newPort(new NewPortOptions(
                port,
                from,
                pkgConfig,
                headers,
                libraries,
                definitions,
                prefix == null ? null : engine.path(prefix),
                archive,
                buildOptions,
                manifest == null ? null : engine.path(manifest),
                license,
                libraryVersion,
                git,
                commit,
                fork,
                patches.stream().map(engine::path).toList(),
                cpp));
    }
}
