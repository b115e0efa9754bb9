package dev.nativeports.packaging;

import dev.nativeports.api.Application;
import dev.nativeports.api.Log;
import dev.nativeports.classifier.ClassifierJars;
import dev.nativeports.format.ShellWords;
import dev.nativeports.format.binary.ElfCopy;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.PortVariables;
import dev.nativeports.library.PrivateNames;
import dev.nativeports.packaging.deb.DebianTemplates;
import dev.nativeports.packaging.spec.PackageSpec;
import dev.nativeports.packaging.spec.PackageSubject;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.prefix.FileTree;
import dev.nativeports.prefix.StagingFolder;
import dev.nativeports.ship.RestrictedFiles;
import dev.nativeports.store.CodeLocation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import nativeports.runtime.internal.Descriptor;

/** The package of the project's jar: the jars, the JNI libraries unpacked, and a launcher. */
final class ApplicationPackage {
    /** The first release of Java that knows {@code --enable-native-access}. */
    private static final int NATIVE_ACCESS = 17;

    private final Application application;
    private final List<InstalledPort> ports;
    private final PackagingContext context;
    private final StagingFolder staging;
    private final Log log;

    ApplicationPackage(
            Application application,
            List<InstalledPort> ports,
            PackagingContext context,
            StagingFolder staging,
            Log log) {
        this.application = application;
        this.ports = ports;
        this.context = context;
        this.staging = staging;
        this.log = log;
    }

    PackageSpec describe(Triplet triplet) throws IOException {
        Path jar = application.jar();
        String platform = triplet.jarPlatform();
        Map<String, Path> jars = new LinkedHashMap<>();
        Map<String, Path> natives = new TreeMap<>();
        Set<String> inJars = new TreeSet<>();
        Set<String> unpackaged = new TreeSet<>();
        List<Path> others = new ArrayList<>();
        if (jar != null) {
            jars.put(application.artifactId() + ".jar", take(jar, platform, natives, inJars, unpackaged));
            others.addAll(ClassifierJars.beside(jar, triplet));
        }
        others.addAll(application.dependencies());
        for (Path other : others) {
            String name = "lib/" + other.getFileName();
            Path rest = take(other, platform, natives, inJars, unpackaged);
            // Two groups may use one artifact name.
            jars.put(jars.containsKey(name) ? "lib/" + jars.size() + "-" + other.getFileName() : name, rest);
        }
        PackageSubject subject = new PackageSubject(
                application.artifactId(),
                application.version(),
                1,
                context.processorOf(application.artifactId(), natives.values()),
                values(),
                DebianTemplates.read(application.templates().toString(), application.templates()),
                Map.of(),
                null);
        String name = context.packageName(subject, PackageSpec.Role.APPLICATION, null);
        SystemLayout layout = context.layout(subject.processor());

        FileTree data = new FileTree();
        String jarFolder = layout.root() + "/share/" + name;
        data.files(jarFolder + "/", jars);
        String folder = layout.libraryFolder() + "/" + name;
        // One folder holds all that the program loads: links lead from it to the ports' own packages.
        // A portable jar loads its own renamed copies, and so needs no package for them.
        Set<String> renamed = natives.keySet().stream()
                .filter(file -> !PrivateNames.original(file).equals(file))
                .map(PrivateNames::original)
                .collect(Collectors.toSet());
        List<String> linked = natives.isEmpty()
                ? List.of()
                : sonames().stream()
                        .filter(soname -> context.needs().isPackaged(soname)
                                && !renamed.contains(soname)
                                && !inJars.contains(soname))
                        .toList();
        for (String soname : linked) {
            natives.remove(soname);
            data.link(folder + "/" + soname, "../" + soname);
        }
        Map<String, Path> moved = new TreeMap<>(natives);
        moved.keySet().removeAll(inJars);
        for (Map.Entry<String, Path> each : moved.entrySet()) {
            data.file(
                    folder + "/" + each.getKey(),
                    ElfCopy.of(each.getValue(), context.stagedFile(each.getKey()), null, layout::place));
        }
        Optional<String> mainClass = mainClass(jar == null ? others.get(0) : jar, jars.values());
        int java = JavaRelease.neededBy(jars.values(), staging);
        mainClass.ifPresent(main -> data.script(
                layout.root() + "/bin/" + name, launcher(name, subject, jars.keySet(), unpackaged, main, java)));
        List<String> theirs = new ArrayList<>();
        for (Path other : application.dependencies()) {
            theirs.addAll(loadedBy(other, platform));
        }
        return new PackageSpec(
                subject,
                PackageSpec.Role.APPLICATION,
                name,
                mainClass.isPresent() ? "Java program" : "Java classes",
                "This package has the jars in /" + jarFolder
                        + (moved.isEmpty() && linked.isEmpty()
                                ? "."
                                : " and their native libraries in /" + folder + "."),
                data,
                Map.of(),
                Map.of(),
                context.needs()
                        .of(
                                natives.values(),
                                Stream.concat(linked.stream(), opened(natives.keySet(), theirs).stream())
                                        .toList())
                        .withJava(java));
    }

    /**
     * Adds the native files that may be passed on to {@code natives}, the names of those that only jars hold to {@code inJars}, and the keys of the ports that may not be to
     * {@code unpackaged}. Returns the jar that is left.
     */
    private Path take(Path jar, String platform, Map<String, Path> natives, Set<String> inJars, Set<String> unpackaged)
            throws IOException {
        RestrictedPorts restricted = RestrictedPorts.in(jar, platform, ports, context);
        unpackaged.addAll(restricted.keys());
        restricted.entries().forEach((entry, port) -> {
            if (entry.contains("/" + platform + "/")) {
                log.warn(entry.substring(entry.lastIndexOf('/') + 1) + " is left out of the package, because " + port
                        + " may not be redistributed");
            }
        });
        if (!jar.equals(application.jar()) && !JarWithoutNatives.hasNatives(jar, platform)) {
            return jar;
        }
        JarWithoutNatives split =
                JarWithoutNatives.of(jar, platform, restricted.entries().keySet(), context);
        for (JarWithoutNatives.Native file : split.natives()) {
            boolean first = natives.putIfAbsent(file.name(), file.file()) == null;
            if (!file.stays()) {
                inJars.remove(file.name());
            } else if (first) {
                inJars.add(file.name());
            }
        }
        return split.jar();
    }

    /** The class that the launcher starts. One that is named for a whole build is not in each module's jars. */
    private Optional<String> mainClass(Path first, Collection<Path> jars) throws IOException {
        String named = application.mainClass();
        if (named == null) {
            return JarWithoutNatives.mainClass(first);
        }
        if (jars.stream().anyMatch(jar -> new CodeLocation(jar).hasClass(named))) {
            return Optional.of(named);
        }
        log.warn(application.artifactId() + " gets no launcher for " + named
                + ", because none of its jars has that class");
        return JarWithoutNatives.mainClass(first);
    }

    /** The libraries that the ports in a dependency's jar open, which the project need not know of. */
    private List<String> loadedBy(Path jar, String platform) throws IOException {
        List<String> sonames = new ArrayList<>();
        for (byte[] text : new CodeLocation(jar)
                .files(Descriptor.FOLDER, name -> name.endsWith("/" + platform + "/" + Descriptor.FILE))
                .values()) {
            Properties descriptor = new Properties();
            descriptor.load(new ByteArrayInputStream(text));
            for (int i = 0; descriptor.containsKey("library." + i); i++) {
                String name = descriptor.getProperty("library." + i);
                String soname = descriptor.getProperty("original." + name, name);
                context.needs()
                        .loadedByDependency(
                                soname,
                                descriptor.containsKey(RestrictedFiles.LINKAGE),
                                SourceKind.SYSTEM.id().equals(descriptor.getProperty("origin")));
                sonames.add(soname);
            }
        }
        return sonames;
    }

    /** The ports' own libraries that the package lacks. The loader opens them, so no JNI library names them. */
    private List<String> opened(Set<String> natives, List<String> ofDependencies) {
        Set<String> carried = natives.stream().map(PrivateNames::original).collect(Collectors.toSet());
        return Stream.concat(
                        ports.stream()
                                .flatMap(port -> port.library().libraries().stream())
                                .flatMap(file -> Stream.ofNullable(file.soname())),
                        ofDependencies.stream())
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

    private Map<String, String> values() {
        Map<String, String> values = new TreeMap<>();
        ports.forEach(port -> values.putAll(PortVariables.versionsOf(port)));
        values.put("name", application.artifactId());
        values.put("description", Objects.requireNonNullElse(application.description(), ""));
        values.put("homepage", Objects.requireNonNullElse(application.url(), ""));
        values.put(
                "license",
                application.licenses().isEmpty() ? "not stated" : String.join(" OR ", application.licenses()));
        return values;
    }

    /** It finds the files from its own place, so the package also runs from under another root. */
    private String launcher(
            String name, PackageSubject subject, Set<String> jars, Set<String> unpackaged, String mainClass, int java) {
        SystemLayout layout = context.layout(subject.processor());
        String classPath = jars.stream()
                .map(jar -> "\"$root\"" + ShellWords.quote("/" + layout.root() + "/share/" + name + "/" + jar))
                .collect(Collectors.joining(":"));
        String shared = "/" + context.systemLibraryFolder(subject.processor());
        // Otherwise they would be sought in the cache of the machine that built the jar.
        String ofTheSystem = unpackaged.stream()
                .map(key -> ShellWords.quote("-Dnativeports." + key + ".libraryPath=system") + " ")
                .collect(Collectors.joining());
        return String.join(
                "\n",
                "#!/bin/sh",
                "self=$(readlink -f \"$0\")",
                "root=${self%" + ShellWords.quote("/" + layout.root() + "/bin/") + "*}",
                "native=\"$root\"" + ShellWords.quote("/" + layout.libraryFolder() + "/" + name),
                "exec \"${JAVA_HOME:+$JAVA_HOME/bin/}java\" "
                        + (java < NATIVE_ACCESS ? "-XX:+IgnoreUnrecognizedVMOptions " : "")
                        + "--enable-native-access=ALL-UNNAMED \\",
                "  -Dnativeports.libraryPath=\"$native\" \\",
                "  -Djava.library.path=\"$native${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}:" + shared + "/jni:" + shared
                        + ":/usr/lib/jni\" \\",
                "  " + ofTheSystem + "$JAVA_OPTS \\",
                "  -cp " + classPath + " \\",
                "  " + ShellWords.quote(mainClass) + " \"$@\"",
                "");
    }
}
