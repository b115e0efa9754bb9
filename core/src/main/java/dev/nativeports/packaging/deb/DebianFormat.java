package dev.nativeports.packaging.deb;

import dev.nativeports.api.Log;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.debian.DebianVersion;
import dev.nativeports.format.debian.Paragraph;
import dev.nativeports.packaging.spec.PackageFormat;
import dev.nativeports.packaging.spec.PackageSettings;
import dev.nativeports.packaging.spec.PackageSpec;
import dev.nativeports.packaging.spec.PackageSubject;
import dev.nativeports.prefix.FileTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes packages for Debian and Ubuntu. A port's or project's own templates override the derived fields. */
public final class DebianFormat implements PackageFormat {

    private final DebianRelations relations;
    private final DebFile writer;
    private final Log log;
    private final PackageSettings settings;
    private final Map<PackageSubject, SourcePackage> sources = new HashMap<>();

    public DebianFormat(DebianRelations relations, DebFile writer, Log log, PackageSettings settings) {
        this.relations = relations;
        this.writer = writer;
        this.log = log;
        this.settings = settings;
    }

    @Override
    public String libraryFolder(@Nullable String processor) {
        return DebianArchitecture.of(processor).libraryFolder();
    }

    /** The distribution's own name where that is known, so that ours replaces that package and does not clash. */
    @Override
    public String name(PackageSubject subject, PackageSpec.Role role, @Nullable String soname) {
        if (role != PackageSpec.Role.DEVELOPMENT) {
            return source(subject)
                    .packageName(
                            false,
                            soname == null
                                    ? DebianNames.packageName(subject.name())
                                    : relations.libraryPackage(soname));
        }
        String stem =
                DebianNames.packageName(subject.name().startsWith("lib") ? subject.name() : "lib" + subject.name());
        String known = subject.distributed().getOrDefault("apt", "");
        return source(subject).packageName(true, known.matches("[a-z0-9][a-z0-9.+-]*-dev") ? known : stem + "-dev");
    }

    @Override
    public String trustStore() {
        return "/etc/ssl/certs/ca-certificates.crt";
    }

    @Override
    public String developmentSuffix() {
        return "-dev";
    }

    @Override
    public Optional<String> rival(PackageSpec spec) {
        return relations.rival(spec, DebianArchitecture.of(spec.subject().processor()));
    }

    @Override
    public List<String> distributedVersions(PackageSubject subject, @Nullable String soname) {
        List<String> names = new ArrayList<>(List.of(name(subject, PackageSpec.Role.DEVELOPMENT, null)));
        if (soname != null) {
            names.add(name(subject, PackageSpec.Role.RUNTIME, soname));
            relations
                    .packageWith(soname, DebianArchitecture.of(subject.processor()))
                    .ifPresent(names::add);
        }
        return relations.versionsOf(names);
    }

    @Override
    public boolean sortsAbove(DebianVersion ours, DebianVersion theirs) {
        return ours.compareTo(theirs) > 0;
    }

    @Override
    public Path write(PackageSpec spec, String root) throws IOException {
        PackageSubject subject = spec.subject();
        SourcePackage source = source(subject);
        FileTree data = new FileTree();
        data.add("", spec.files());
        source.document(data, root, spec.name(), spec.licences());

        FileTree control = new FileTree();
        String shlibs = spec.offered().keySet().stream()
                .flatMap(soname -> DebianNames.Soname.parse(soname).stream())
                .map(soname -> soname.library() + " " + soname.version() + " "
                        + dependency(spec, PackageSpec.Bound.AT_LEAST) + "\n")
                .collect(Collectors.joining());
        if (!shlibs.isEmpty()) {
            control.text("shlibs", shlibs);
            control.text("triggers", "activate-noawait ldconfig\n");
        }
        List<String> depends = Stream.concat(
                        spec.needs().packages().stream()
                                .map(relation -> dependency(relation.other(), relation.bound())),
                        Stream.concat(
                                Stream.ofNullable(spec.needs().java()).map(DebianFormat::java),
                                trustStorePackage(spec).stream()))
                .toList();
        String section = switch (spec.role()) {
            case RUNTIME -> "libs";
            case DEVELOPMENT -> "libdevel";
            case APPLICATION -> "java";
        };
        // A line that begins with a full stop is reserved, unless it is indented.
        String description = subject.summary(spec.kind()) + "\n"
                + subject.description(spec.contents()).replaceAll("(?m)^[.]", " .");
        Paragraph fields = source.control(
                spec.role() == PackageSpec.Role.DEVELOPMENT,
                spec.name(),
                section,
                description,
                relations.of(spec, DebianArchitecture.of(subject.processor()), depends));
        return writer.write(fields, control, data);
    }

    /** Each JRE also provides the virtual packages of all earlier releases. */
    private static String java(int release) {
        return "default-jre-headless (>= 2:1." + release + ") | java" + release + "-runtime-headless";
    }

    private String dependency(PackageSpec on, PackageSpec.Bound bound) {
        SourcePackage source = source(on.subject());
        return on.name()
                + switch (bound) {
                    case SAME -> " (= " + source.version() + ")";
                    case AT_LEAST ->
                        " (>= " + (on.subject().patched() == null ? source.upstreamVersion() : source.version()) + ")";
                    case ANY -> "";
                };
    }

    private SourcePackage source(PackageSubject subject) {
        return sources.computeIfAbsent(subject, key -> {
            Map<String, String> values = new TreeMap<>(subject.values());
            values.putAll(DebianTemplates.variables(
                    subject.version(), subject.revision(), DebianArchitecture.of(subject.processor()), settings));
            values.put("upstreamVersion", subject.packageVersion().upstream());
            return new SourcePackage(
                    DebianNames.packageName(subject.name()),
                    subject.packageVersion().epoch(),
                    subject.templates(),
                    values,
                    log);
        });
    }
}
