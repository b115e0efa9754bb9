package dev.nativeports.packaging;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.binary.ElfCopy;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.debian.Paragraph;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.PortVariables;
import dev.nativeports.library.PrivateNames;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The package of the project's jar: the jars, the JNI libraries unpacked, and a launcher. */
record ApplicationPackage(
        Application application, List<InstalledPort> ports, DebFile writer, LibraryDependencies dependencies, Log log) {
    private static final String JAVA = "default-jre-headless (>= 2:1.17) | java17-runtime-headless";

    Path write(Path jar, Triplet triplet) throws IOException {
        String platform = triplet.javacppPlatform();
        Map<String, Path> jars = new LinkedHashMap<>();
        Map<String, Path> natives = new TreeMap<>();
        jars.put(application.artifactId() + ".jar", take(SplitJar.of(jar, platform, writer), natives));
        for (Path other : Stream.concat(ClassifierJars.beside(jar).stream(), application.dependencies().stream())
                .toList()) {
            String name = "lib/" + other.getFileName();
            Path rest = SplitJar.hasNatives(other) ? take(SplitJar.of(other, platform, writer), natives) : other;
            // Two groups may use one artifact name.
            jars.put(jars.containsKey(name) ? "lib/" + jars.size() + "-" + other.getFileName() : name, rest);
        }
        DebianArchitecture architecture = DebianArchitecture.of(application.artifactId(), natives.values());
        String derivedName = DebianNames.packageName(application.artifactId());
        SourcePackage source = new SourcePackage(
                derivedName,
                new DebianTemplates(application.templates().toString(), application.templates()),
                values(architecture),
                log);
        String name = source.packageName(false, derivedName);

        DebContents data = new DebContents();
        data.files("usr/share/" + name + "/", jars);
        String folder = architecture.libraryFolder() + "/" + name;
        Set<String> depends = new TreeSet<>(List.of(JAVA));
        // One folder holds all that the program loads: links lead from it to the ports' own packages.
        for (String soname : natives.isEmpty() ? List.<String>of() : sonames()) {
            dependencies.provider(soname).ifPresent(dependency -> {
                natives.remove(soname);
                data.link(folder + "/" + soname, "../" + soname);
                depends.add(dependency);
            });
        }
        for (Map.Entry<String, Path> each : natives.entrySet()) {
            data.file(
                    folder + "/" + each.getKey(),
                    ElfCopy.of(each.getValue(), writer.scratch(each.getKey()), null, architecture::place));
        }
        Optional<String> mainClass =
                application.mainClass() == null ? SplitJar.mainClass(jar) : Optional.of(application.mainClass());
        mainClass
                .map(main -> launcher(name, architecture, jars.keySet(), main))
                .ifPresent(script -> data.bytes("usr/bin/" + name, 0755, script.getBytes(StandardCharsets.UTF_8)));
        source.document(data, name, Map.of());
        String contents = "This package has the jars in /usr/share/" + name
                + (natives.isEmpty() ? "." : " and their native libraries in /" + folder + ".");
        Paragraph relations = dependencies.of(name, architecture, natives.values(), opened(natives.keySet()), depends);
        String description = source.description(mainClass.isPresent() ? "Java program" : "Java classes", contents);
        return writer.write(source.control(false, name, "java", description, relations), new DebContents(), data);
    }

    /** Adds the native files that may be passed on to {@code natives}, and returns the jar that is left. */
    private Path take(SplitJar split, Map<String, Path> natives) {
        for (SplitJar.Native file : split.natives()) {
            Optional<Library> restricted = ports.stream()
                    .filter(port -> port.name().equals(file.port())
                            && !port.need().portfile().redistributable())
                    .map(InstalledPort::library)
                    .findFirst();
            if (restricted.isPresent() && restricted.get().linkage() == Linkage.STATIC) {
                throw new PortException(ErrorKind.PACKAGING_FAILED, file.port() + " may not be redistributed")
                        .evidence("it is linked statically into " + file.name())
                        .hint("ask for its shared library with <linkage>dynamic</linkage>");
            }
            if (restricted.isPresent() && isPartOf(restricted.get(), PrivateNames.original(file.name()))) {
                log.warn(file.name() + " is left out of the package, because " + file.port()
                        + " may not be redistributed");
            } else {
                natives.putIfAbsent(file.name(), file.file());
            }
        }
        return split.jar();
    }

    private static boolean isPartOf(Library library, String soname) {
        return library.libraries().stream().anyMatch(file -> soname.equals(file.soname()))
                || library.runtimeClosure().stream().anyMatch(needed -> soname.equals(needed.soname()));
    }

    /** The ports' own libraries that the package lacks. The loader opens them, so no JNI library names them. */
    private List<String> opened(Set<String> natives) {
        Set<String> carried = natives.stream().map(PrivateNames::original).collect(Collectors.toSet());
        return ports.stream()
                .flatMap(port -> port.library().libraries().stream())
                .flatMap(file -> Stream.ofNullable(file.soname()))
                .filter(soname -> !natives.isEmpty() && !carried.contains(soname))
                .toList();
    }

    private List<String> sonames() {
        return ports.stream()
                .map(InstalledPort::library)
                .flatMap(library -> Stream.concat(
                        library.libraries().stream().flatMap(file -> Stream.ofNullable(file.soname())),
                        library.runtimeClosure().stream().map(Library.Needed::soname)))
                .toList();
    }

    private Map<String, String> values(DebianArchitecture architecture) {
        Map<String, String> values = new TreeMap<>();
        ports.forEach(port -> values.putAll(PortVariables.versionsOf(port)));
        values.putAll(DebianTemplates.variables(application.version(), 1, architecture, writer.settings()));
        values.put("name", application.artifactId());
        values.put("description", Objects.requireNonNullElse(application.description(), ""));
        values.put("homepage", Objects.requireNonNullElse(application.url(), ""));
        values.put(
                "license",
                application.licenses().isEmpty() ? "not stated" : String.join(" OR ", application.licenses()));
        return values;
    }

    /** It finds the files from its own place, so the package also runs from under another root. */
    private String launcher(String name, DebianArchitecture architecture, Set<String> jars, String mainClass) {
        String classPath = jars.stream()
                .map(jar -> "\"$root\"" + quote("/usr/share/" + name + "/" + jar))
                .collect(Collectors.joining(":"));
        String shared = "/" + architecture.libraryFolder();
        // Otherwise they would be sought in the cache of the machine that built the jar.
        String unpackaged = ports.stream()
                .filter(port ->
                        port.installation() != null && !port.need().portfile().redistributable())
                .map(port -> "-Dnativeports." + port.name() + ".libraryPath=system ")
                .collect(Collectors.joining());
        return String.join(
                "\n",
                "#!/bin/sh",
                "self=$(readlink -f \"$0\")",
                "root=${self%/usr/bin/*}",
                "native=\"$root\"" + quote(shared + "/" + name),
                "exec \"${JAVA_HOME:+$JAVA_HOME/bin/}java\" --enable-native-access=ALL-UNNAMED \\",
                "  -Dnativeports.libraryPath=\"$native\" \\",
                "  -Djava.library.path=\"$native${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}:" + shared + "/jni:" + shared
                        + ":/usr/lib/jni\" \\",
                "  " + unpackaged + "$JAVA_OPTS \\",
                "  -cp " + classPath + " \\",
                "  " + quote(mainClass) + " \"$@\"",
                "");
    }

    private static String quote(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
