package dev.nativeports.packaging.rpm;

import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.debian.DebianVersion;
import dev.nativeports.packaging.spec.PackageFormat;
import dev.nativeports.packaging.spec.PackageSettings;
import dev.nativeports.packaging.spec.PackageSpec;
import dev.nativeports.packaging.spec.PackageSubject;
import dev.nativeports.platform.Distribution;
import dev.nativeports.platform.PackageRecords;
import dev.nativeports.platform.Triplet;
import dev.nativeports.prefix.FileTree;
import dev.nativeports.prefix.StagingFolder;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.packager.rpm.FileFlags;
import org.eclipse.packager.rpm.RpmTag;
import org.eclipse.packager.rpm.RpmVersion;
import org.eclipse.packager.rpm.build.BuilderContext;
import org.eclipse.packager.rpm.build.BuilderOptions;
import org.eclipse.packager.rpm.build.DigestAlgorithm;
import org.eclipse.packager.rpm.build.FileInformation;
import org.eclipse.packager.rpm.build.FileInformationProvider;
import org.eclipse.packager.rpm.build.RpmBuilder;
import org.jspecify.annotations.Nullable;

/** Writes packages for RHEL, its relatives and SUSE, reproducibly. */
public final class RpmFormat implements PackageFormat {
    /** The folders that the system's own packages own. */
    private static final Pattern SYSTEM_FOLDER = Pattern.compile(
            "etc|opt|srv|var|home|usr(/local)?(/(bin|include|libexec|(lib|lib64|share)(/pkgconfig)?|share/(doc|licenses)))?");

    private static final Pattern PART = Pattern.compile("([0-9]+)|([A-Za-z]+)|~");

    private final Distribution distribution;
    private final PackageRecords records;
    private final StagingFolder staging;
    private final Path folder;
    private final PackageSettings settings;

    public RpmFormat(
            Distribution distribution,
            PackageRecords records,
            StagingFolder staging,
            Path folder,
            PackageSettings settings) {
        this.records = records;
        this.distribution = distribution;
        this.staging = staging;
        this.folder = folder;
        this.settings = settings;
    }

    @Override
    public String libraryFolder(@Nullable String processor) {
        return processor == null ? "usr/lib" : "usr/lib64";
    }

    /** SUSE names a library's package after its soname, as Debian does, and the others after the project. */
    @Override
    public String name(PackageSubject subject, PackageSpec.Role role, @Nullable String soname) {
        String development = distributed(subject).orElse(DebianNames.packageName(subject.name()) + developmentSuffix());
        if (role == PackageSpec.Role.DEVELOPMENT) {
            return development;
        }
        return soname != null && isSuse()
                ? DebianNames.libraryPackage(soname)
                : development.replaceFirst("-devel$", "");
    }

    @Override
    public String trustStore() {
        return isSuse() ? "/etc/ssl/ca-bundle.pem" : "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem";
    }

    @Override
    public String developmentSuffix() {
        return "-devel";
    }

    @Override
    public Optional<String> rival(PackageSpec spec) {
        return distributed(spec.subject()).map(known -> spec.name());
    }

    @Override
    public List<String> distributedVersions(PackageSubject subject, @Nullable String soname) {
        List<String> wanted = new ArrayList<>(List.of(
                name(subject, PackageSpec.Role.DEVELOPMENT, null), name(subject, PackageSpec.Role.RUNTIME, soname)));
        if (soname != null) {
            wanted.add(soname + "()(64bit)");
        }
        return records.rpmVersions(wanted);
    }

    @Override
    public boolean sortsAbove(DebianVersion ours, DebianVersion theirs) {
        return asDpkgSorts(ours).compareTo(asDpkgSorts(theirs)) > 0;
    }

    /** To rpm all separators but the tilde are alike, and a number beats a word. */
    private static DebianVersion asDpkgSorts(DebianVersion version) {
        return new DebianVersion(
                version.epoch(),
                PART.matcher(version.upstream())
                        .results()
                        .map(part -> part.group(1) != null
                                ? "." + part.group()
                                : part.group(2) != null ? "+" + part.group() + "0" : "~0")
                        .collect(Collectors.joining()));
    }

    private Optional<String> distributed(PackageSubject subject) {
        return Optional.ofNullable(subject.distributed().get(isSuse() ? "zypper" : "dnf"))
                .filter(name -> name.matches("[\\w.+-]+-devel"));
    }

    private boolean isSuse() {
        return distribution.families().contains("suse");
    }

    @Override
    public Path write(PackageSpec spec, String root) throws IOException {
        PackageSubject subject = spec.subject();
        RpmVersion version = version(subject);
        String processor = subject.processor();
        String architecture = processor == null
                ? "noarch"
                : Triplet.parse(processor + "-linux").gnuArchitecture().replace("powerpc", "ppc");
        String inFileNames = version.toString().replaceFirst("^[0-9]+:", "");
        String name = spec.name() + "-" + inFileNames + "." + architecture + ".rpm";
        Path partial = staging.file(name);
        BuilderOptions options = new BuilderOptions();
        options.setFileDigestAlgorithm(DigestAlgorithm.SHA256);
        options.setPayloadProcessors(List.of(new RpmPayloadDigest()));
        try (RpmBuilder rpm = new RpmBuilder(spec.name(), version, architecture, partial, options)) {
            RpmBuilder.PackageInformation about = rpm.getInformation();
            about.setSummary(PackageSubject.oneLine(subject.summary(spec.kind())));
            about.setDescription(subject.description(spec.contents()));
            about.setLicense(PackageSubject.oneLine(subject.value("license")));
            about.setUrl(
                    subject.value("homepage").isEmpty() ? null : PackageSubject.oneLine(subject.value("homepage")));
            about.setPackager(settings.maintainer());
            // A package that names no source package passes for one.
            about.setSourcePackage(DebianNames.packageName(subject.name()) + "-" + inFileNames + ".src.rpm");
            rpm.setHeaderCustomizer(header ->
                    header.putInt(RpmTag.BUILDTIME, (int) settings.timestamp().getEpochSecond()));
            new RpmRelations(rpm, this::version).add(spec);
            trustStorePackage(spec).ifPresent(authorities -> rpm.addRequirement(authorities, null));
            FileTree files = new FileTree();
            files.add("", spec.files());
            files.files(root + "/share/licenses/" + spec.name() + "/", spec.licences());
            add(files, rpm.newContext());
            rpm.build();
        }
        return Trees.rename(partial, folder.resolve(name));
    }

    /** rpm sorts a tilde and a plus as dpkg does. */
    private RpmVersion version(PackageSubject subject) {
        DebianVersion version = subject.packageVersion();
        return new RpmVersion(
                version.epoch() == 0 ? null : version.epoch(),
                version.upstream().replace('-', '.'),
                Objects.requireNonNullElse(settings.revision(), Integer.toString(subject.revision())));
    }

    private void add(FileTree files, BuilderContext context) throws IOException {
        for (String path : files.folders()) {
            if (!SYSTEM_FOLDER.matcher(path).matches()) {
                context.addDirectory("/" + path, information(0755, Set.of()));
            }
        }
        for (Map.Entry<String, FileTree.Entry> item : files.entries().entrySet()) {
            String path = "/" + item.getKey();
            FileTree.Entry entry = item.getValue();
            if (entry.link() != null) {
                context.addSymbolicLink(path, entry.link(), information(entry.mode(), Set.of()));
                continue;
            }
            Set<FileFlags> flags = path.startsWith("/etc/")
                    ? EnumSet.of(FileFlags.CONFIGURATION, FileFlags.NOREPLACE)
                    : path.contains("/share/licenses/") ? EnumSet.of(FileFlags.LICENSE) : Set.of();
            // rpm's own tools take a library that is not executable for data.
            boolean library = path.matches(".*[.]so([.][0-9]+)*");
            try (InputStream in = entry.content().open()) {
                context.addFile(path, in, information(library ? 0755 : entry.mode(), flags));
            }
        }
    }

    private <T> FileInformationProvider<T> information(int mode, Set<FileFlags> flags) {
        FileInformation information = new FileInformation();
        information.setMode((short) mode);
        information.setTimestamp(settings.timestamp());
        if (!flags.isEmpty()) {
            information.setFileFlags(flags);
        }
        return (path, source, type) -> information;
    }
}
